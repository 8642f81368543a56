// Tables of drivers against driver bugs, features, measurements and scenes.

// What the filters know of each item. `surveys` are those that a difference is about.
const filterable = new Map();

// All that a node shows, with a space between its parts.
const wordsIn = node => node.nodeType === Node.TEXT_NODE ? node.data : [...node.childNodes].map(wordsIn).join(' ');

function filtered(node, {name, differs = true, verdicts, surveys}) {
    filterable.set(node, {words: wordsIn(node).toLowerCase(), differs, verdicts, surveys});
    node.dataset.name = name;
    return node;
}

// Where drivers are columns, the filter by driver hides the others.
function driverTable(headings, bodyRows) {
    const node = table([...headings, ...labels], bodyRows);
    for (const row of node.querySelectorAll('tr')) {
        [...row.cells].slice(headings.length).forEach((cell, survey) => {
            cell.dataset.survey = survey;
        });
    }
    return node;
}

const vary = values => new Set(values).size > 1;

function bugTable() {
    const settings = name => surveys.map(survey => named(survey.profile, name));
    const names = namesIn('profile').filter(name => settings(name).find(Boolean).kind === 'fault');
    const states = ['present', 'forced', 'inconclusive'];
    return driverTable(['Driver bug'], names.map(name => filtered(
        tableRow([name, element('small', settings(name).find(Boolean).summary)],
                 settings(name).map(setting => setting && [
                     element(`div.${states.find(state => state === setting.value) ?? 'faint'}`,
                             setting.value === 'unknown' ? 'not probed' : setting.value),
                     setting.active && element('small', 'workaround on')])),
        {name, differs: vary(settings(name).map(setting => setting?.value))})));
}

function featureTable() {
    const extensions = surveys.map(survey => new Set(survey.extensions));
    const numbers = surveys.map(survey => new Map([
        ...survey.profile.filter(one => one.kind === 'number').map(one => [one.name, one.value]),
        ...Object.entries(survey.limits)]));
    const uses = new Map(surveys.flatMap(survey => survey.profile.map(one => [one.name, one.summary])));
    const featureRow = (name, values) => filtered(
        tableRow([name, uses.has(name) && element('small', uses.get(name))], values.map(value =>
            element(value === 'no' ? 'span.faint' : value === 'yes' ? 'span.passed' : 'span', value))),
        {name, differs: vary(values)});
    const extensionRow = name => featureRow(name, extensions.map(set => set.has(name) ? 'yes' : 'no'));
    const all = [...new Set(surveys.flatMap(survey => survey.extensions))].sort();
    const limitRows = [...new Set(numbers.flatMap(map => [...map.keys()]))]
        .map(name => featureRow(name, numbers.map(map => map.get(name))));
    return [
        driverTable(['Extension that Refract uses'], all.filter(name => uses.has(name)).map(extensionRow)),
        element('details', element('summary', 'Limits'), driverTable(['Limit'], limitRows)),
        element('details', element('summary', 'Other extensions'),
                driverTable(['Extension'], all.filter(name => !uses.has(name)).map(extensionRow))),
    ];
}

// One row for each set of operands.
function behaviourRows(name) {
    const measured = surveys.map(survey => named(survey.behaviours, name));
    const {glsl, type, operand_type, remedy: workaround, cases = []} =
        measured.find(one => one?.cases) ?? measured.find(Boolean);
    return cases.map(({operands, reference}) => {
        const actual = measured.map(one => one?.cases?.find(
            other => String(other.operands) === String(operands))?.actual);
        const given = operands.map((bits, index) => `${'abc'[index]} = ${numberText(bits, operand_type)}`);
        const row = tableRow([name, workaround && element('small', `workaround: ${workaround}`)], [
            element('code', glsl, element('small', given.join(', '))),
            valueCell(reference, type),
            ...actual.map((bits, survey) => valueCell(bits, type, reference) ??
                element('span.faint', measured[survey]?.message ?? 'not measured'))]);
        return {row, differs: vary(actual.filter(Boolean))};
    });
}

const behaviourTable = bodyRows => driverTable(['Case', 'GLSL', 'Reference'], bodyRows);

const allBehaviours = () => behaviourTable(namesIn('behaviours').flatMap(name =>
    behaviourRows(name).map(({row, differs}) => filtered(row, {name, differs}))));

function accuracyRow(name) {
    return tableRow(name, surveys.map(survey => {
        const {worst, beyond_bound, absolute_error = 0, message} = named(survey.accuracy, name) ?? {};
        const shown = bits => `${numberText(bits, 'f32')} (0x${bits})`;
        return !worst ? message : [
            element(beyond_bound ? 'div.bug' : 'div', `${rounded(worst.error)} ULP`,
                    beyond_bound ? `; ${beyond_bound} beyond the bound` : null),
            element('small', `at ${shown(worst.operand)}`),
            element('small', `gives ${shown(worst.actual)}`),
            element('small', `nearest ${shown(worst.reference)}`),
            element('small', `largest absolute error ${absolute_error.toExponential(1)}`)];
    }));
}

function runsCell(row, survey, blamed) {
    const scene = sceneIn(row, survey);
    return !scene ? element('span.faint', 'not run') : scene.runs.filter(run => run.workarounds).map(run => {
        const bare = scene.runs.find(other => other.emitter === run.emitter && !other.workarounds);
        const [style, text] = run.result !== 'passed' ? [run.result, run.result]
            : blamed(run) ? [blamed(run), 'picture differs']
            : bare && wentWrong(bare) ? ['avoided', 'worked round'] : Array(2).fill(outcome(scene, run));
        const title = run.message ?? `${timeOf(row, survey, run.emitter)} ms to the first draw`;
        return withAttributes({title}, element(`span.${style}`, `${emitterName(run.emitter)} ${text}`));
    });
}

function sceneTable() {
    const byRow = new Map();
    comparison.differences.forEach((difference, index) => {
        byRow.set(difference.row, [...byRow.get(difference.row) ?? [], {...difference, index}]);
    });
    return driverTable(['Scene'], rows.map(row => {
        const found = byRow.get(row.index) ?? [];
        const scenes = surveys.map((_, survey) => sceneIn(row, survey));
        const link = found.length && withAttributes({href: `#difference-${found[0].index}`}, element('a', row.name));
        const blamed = survey => run => found.find(({findings}) => findings.some(finding =>
            finding.amount && finding.survey === survey && finding.emitter === run.emitter))?.verdict;
        return filtered(tableRow(link || row.name, surveys.map((_, survey) => runsCell(row, survey, blamed(survey)))), {
            name: row.name,
            differs: found.some(({shared}) => !shared) || vary(scenes.map(scene => scene?.runs[0]?.result)),
            verdicts: found.length ? found.map(({verdict}) => verdict) : undefined,
        });
    }));
}
