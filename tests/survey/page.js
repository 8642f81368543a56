// Runs at the end of a report of the stored surveys, and leaves its verdict in the page's title.
(async () => {
    addEventListener('error', event => { document.title = `failed: ${event.message}`; });
    const markup = '</script'.concat('><img src=x onerror="document.title=1"><!', '--');
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const shown = selector => all(selector).filter(node => node.offsetParent);
    const names = selector => shown(selector).map(node => node.dataset.name.replace(markup, ''));
    const controls = document.forms[0].elements;

    function expect(what, actual, wanted) {
        if (JSON.stringify(actual) !== JSON.stringify(wanted)) {
            throw new Error(`${what}: ${JSON.stringify(actual)}, not ${JSON.stringify(wanted)}`);
        }
    }
    function enter(control, value) {
        control.value = value;
        control.dispatchEvent(new Event('input', {bubbles: true}));
    }
    async function until(condition) {
        while (!condition()) {
            await new Promise(resolve => setTimeout(resolve, 10));
        }
    }
    async function open(details) {
        if (!details.open) {
            details.querySelector('summary').click();
        }
        await until(() => details.children.length > 1);
        return details;
    }
    const card = name => all('.difference').find(node => node.dataset.name.startsWith(name));

    expect('the conclusion', shown('.conclusion p')[0].textContent.startsWith(
        'The driver of faulty seems to be at fault in 2 cases'), true);
    const terms = await open(all('.terms')[0]);
    expect('the terms', ['Undecided', 'Unchecked', 'ULP'].map(
        term => terms.open && all('dt', terms).some(node => node.textContent === term)), [true, true, true]);
    expect('what both drivers share', names('#differences .difference').includes('float-to-int'), false);
    expect('where that is', all('#shared .difference').some(node => node.dataset.name === 'float-to-int'), true);

    all('.conclusion .undecided a')[0].click();
    const capture = card('capture');
    await until(() => capture.open && all('canvas', capture).length === 3);
    expect('how much differs', /differ in \d+% of the pixels/.test(capture.firstChild.textContent), true);
    expect('what it shows first', all('canvas, pre', capture)[0].localName, 'canvas');
    expect('its runs', all('#scenes [data-name=capture] td span').map(node => node.textContent).sort(),
           ['GLSL picture differs', 'GLSL picture differs', 'SPIR-V picture differs', 'SPIR-V picture differs']);
    expect('the count of unchecked runs', all('.driver .unchecked').length, 2);
    all('.command button', capture)[0].click();
    expect('the command to copy', String(getSelection()).trim().split('\n'), [
        'refract survey --extract faulty-scenes faulty.json',
        'refract run --driver llvmpipe --backend glsl --png sound-pictures faulty-scenes/capture.scene']);

    expect('the first section', all('section')[0].id, 'differences');
    expect('the gravest first', names('.difference').slice(0, 2).sort(), ['reversed-ramp', 'reversed-word']);
    const everything = names('[data-name]').length;

    enter(controls.words, 'NEGAT');
    expect('differences by name', names('.difference'), ['negation', 'negate']);
    expect('driver bugs by name', names('#bugs [data-name]'), ['negation']);
    expect('scenes by name', names('#scenes [data-name]'), ['negate']);
    enter(controls.words, 'unary minus faulty');
    expect('differences by all that they show', names('.difference'), ['negation']);
    enter(controls.words, 'spir-v failed');
    expect('scenes by their results', names('#scenes [data-name]').sort(), ['reversed-ramp', 'reversed-word']);
    enter(controls.words, '');

    controls.avoided.click();
    expect('differences by verdict', names('.difference').sort(), ['capture', 'reversed-ramp', 'reversed-word']);
    controls.avoided.click();

    expect('a scene with no difference', names('#scenes [data-name]').includes('phi-swap'), true);
    controls.differing.click();
    expect('scenes that differ', names('#scenes [data-name]').sort(), ['capture', 'negate', 'reversed-ramp', 'reversed-word']);
    controls.differing.click();

    enter(controls.survey, '1');
    expect('a sound driver’s bugs', shown('.difference[data-verdict=bug]').length, 0);
    expect('its columns', shown('#scenes thead th').map(cell => cell.textContent), ['Scene', 'sound']);
    enter(controls.survey, '');
    expect('no filter', names('[data-name]').length, everything);

    const word = await open(card('reversed-word'));
    expect('the expected value and the reference’s',
           all('td .number', word).slice(0, 2).map(cell => cell.textContent),
           Array(2).fill('510274632' + '0x1e6a2c48'));
    expect('a wrong value is marked', all('td .unlike', word).length > 0, true);
    for (const details of all('details', word)) {
        await open(details);
    }
    expect('the IR, the GLSL and the log',
           ['BitReverse32', 'bitfieldReverse', markup].map(text => word.textContent.includes(text)),
           [true, true, true]);

    const ramp = await open(card('reversed-ramp'));
    await until(() => all('canvas', ramp).length >= 3);
    const reds = canvas => [...canvas.getContext('2d').getImageData(0, 1, 4, 1).data]
        .filter((_, at) => at % 4 === 0);
    const [expected, actual, difference] = all('canvas', ramp).map(reds);
    expect('the expected picture', expected, [0, 170, 85, 255]);
    expect('the difference', difference, actual.map((red, at) => red === expected[at] ? 0 : 255));
    expect('that there is one', difference.includes(255), true);

    expect('the plots', [all('#accuracy svg').length, all('#times polyline').length > 1], [7, true]);
    expect('the driver’s name', all('.driver')[0].textContent.includes(markup), true);
    expect('elements from a survey', all('img').length, 0);
    document.title = document.title.startsWith('Refract') ? 'passed' : document.title;
})().catch(error => { document.title = `failed: ${error.message}`; });
