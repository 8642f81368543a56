// The page's words, explained.

const terms = [
    ['Survey', 'A file that records what one driver did. Here it has the name of that file.'],
    ['Scene', 'Shaders, data and draws in one text file. It may say what it expects.'],
    ['Run', 'One scene, played through one back end.'],
    ['Unchecked', 'The scene ran, but expects nothing, as is true of a draw captured from a game. ' +
        'Its picture can only be compared with that of another run.'],
    ['Back end', 'The language in which Refract gives shaders to the driver: GLSL or SPIR-V.'],
    ['Reference', 'Refract’s interpreter for the CPU. It runs compute shaders with no driver.'],
    ['Workaround', 'Other code that Refract emits, to avoid a known bug of a driver.'],
    ['Probe', 'A small test that tells Refract whether the driver needs a workaround.'],
    ['Noise', `Differences of up to ${comparison.noise_steps} of 255 in a channel, and a few edges ` +
        'that lie a pixel apart. Correct drivers differ in these, so they are ignored.'],
    ['Reducing', 'Shrinking a scene for as long as it still goes wrong, to a test for the driver’s makers.'],
    ['IR', 'The form in which an emulator gives shaders to Refract.'],
    ['ULP', 'A unit in the last place: the gap between one float and the next.'],
];

const glossary = () => element('details.terms', element('summary', 'What the words mean'), element('dl',
    comparison.verdicts.map(({word, title, meaning}) => [element(`dt.${word}`, title), element('dd', meaning)]),
    terms.map(([term, meaning]) => [element('dt', term), element('dd', meaning)])));
