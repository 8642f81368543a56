// What is shown when a difference is opened.

const runName = ({survey, run}) =>
    `${labels[survey]}, ${emitterName(run.emitter)}${run.workarounds ? '' : ', no workarounds'}`;

function listing(title, text, markedLine) {
    return text && lazyDetails('details', title, () => element('pre',
        text.trimEnd().split('\n').map((line, index) => element(
            index + 1 === markedLine ? 'mark' : 'span', `${String(index + 1).padStart(4)}  ${line}\n`))));
}

// Where the browser keeps its clipboard shut, the button only selects the command.
function commandList(commands = []) {
    return commands.map(({purpose, lines}) => {
        const text = element('pre', lines);
        const button = withAttributes({type: 'button'}, element('button', 'Copy'));
        button.addEventListener('click', () => {
            getSelection().selectAllChildren(text);
            navigator.clipboard?.writeText(lines).then(() => { button.textContent = 'Copied'; }, () => {});
        });
        return element('div.command', element('div', `${purpose}: `, button), text);
    });
}

function failureEvidence(entry) {
    const {run} = entry;
    return [
        element('h3', `${runName(entry)}: `, element(`span.${run.result}`, run.result)),
        element('p', run.line ? `Line ${run.line}: ` : null, run.message),
        run.expected_picture && pictureStrip([
            {picture: pictures[run.expected_picture], caption: 'Expected'},
            {picture: pictures[run.actual_picture], caption: runName(entry)}]),
        listing('The driver’s log', run.log),
        listing(run.emitter === 'glsl' ? 'GLSL' : 'The same pipeline as GLSL', run.glsl),
    ];
}

// Runs whose pictures are alike share a figure, and one that is not in question comes first.
function lastPictures(row, entries, isFound) {
    const groups = new Map();
    for (const entry of [...entries].sort((a, b) => isFound(a) - isFound(b))) {
        const digest = row.alike?.[entry.run.picture] ?? entry.run.picture;
        if (digest) {
            groups.set(digest, [...groups.get(digest) ?? [], entry]);
        }
    }
    return groups.size > 1 && [element('h3', 'At the end of the scene'), pictureStrip(
        [...groups].map(([digest, group]) => ({
            picture: pictures[digest],
            caption: group.map(entry => element('div', runName(entry))),
        })))];
}

// A run keeps only the values that are not bit for bit the expected, and only so many of those.
function valueTable(entries) {
    const keyOf = value => `${value.line} ${value.place}`;
    const shown = entries.filter(({run}) => run.values);
    const values = new Map(shown.flatMap(({run}) => run.values.map(value => [keyOf(value), value])));
    return values.size > 0 && table(['Value', 'Expected', 'Reference', ...shown.map(runName)],
        [...values].map(([key, value]) => tableRow([value.place, element('small', `line ${value.line}`)], [
            valueCell(value.expected, value.type),
            valueCell(value.reference, value.type) ?? element('span.faint', 'not run'),
            ...shown.map(({run}) => valueCell(run.values.find(other => keyOf(other) === key)?.actual,
                                              value.type, value.expected))])));
}

function sceneEvidence({row: index, findings}) {
    const row = rows[index];
    const scenes = surveys.map((_, survey) => sceneIn(row, survey));
    const isFound = ({survey, run}) => findings.some(finding => finding.survey === survey &&
        finding.emitter === run.emitter && finding.workarounds === run.workarounds);
    const entries = scenes.flatMap((scene, survey) => (scene?.runs ?? []).map(run => ({survey, run})))
        .filter(entry => entry.run.workarounds || isFound(entry));
    const failures = entries.filter(entry => isFound(entry) && wentWrong(entry.run));
    const {text} = row;
    const download = text && withAttributes({
        href: URL.createObjectURL(new Blob([text])),
        download: `${row.name.replace(/[^\w-]+/g, '-')}.scene`,
    }, element('a', 'Save the scene'));
    return [
        !failures.length && lastPictures(row, entries, isFound),
        failures.map(failureEvidence), valueTable(entries),
        failures.length > 0 && lastPictures(row, entries, isFound),
        listing('The scene, with its IR', text, failures[0]?.run.line),
        element('p', download || 'No survey holds this scene, so there is no command for it. ' +
            'A survey by a release after 1.0 would.'),
    ];
}

function evidence(difference) {
    const {subject, name, findings} = difference;
    const skips = row => findings.some(({survey}) =>
        sceneIn(row, survey)?.runs.some(run => run.feature === name));
    return [
        vary(findings.map(finding => finding.text)) && element('ul', findings.map(finding => element('li',
            element('b', labels[finding.survey]), finding.emitter && `, ${emitterName(finding.emitter)}`,
            ': ', finding.text))),
        subject === 'scene' && sceneEvidence(difference),
        subject === 'feature' && element('p', rows.filter(skips).map(row => row.name).join(', ')),
        subject === 'behaviour' && behaviourTable(behaviourRows(name).map(({row}) => row)),
        subject === 'accuracy' && [accuracyPlot(name), legend(),
                                   driverTable(['Function'], accuracyRow(name))],
        subject === 'probe' && element('p', 'A probe runs the plain form and the workaround on the ' +
            'driver. The bug is present where only the workaround is right.'),
        findings.map(finding => commandList(finding.commands)),
    ];
}
