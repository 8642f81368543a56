// The page's sections, and its filters.

const conclusion = () => element('div.conclusion', comparison.conclusion.map(
    ({verdict, text, difference, commands}) => element(`div.${verdict}`,
        element('p', text, difference !== undefined &&
            [' ', withAttributes({href: `#difference-${difference}`}, element('a', 'Show it'))]),
        commandList(commands))));

function driverCard(survey, index) {
    const counts = new Map();
    for (const scene of survey.scenes) {
        for (const run of scene.runs.filter(run => run.workarounds)) {
            counts.set(outcome(scene, run), (counts.get(outcome(scene, run)) ?? 0) + 1);
        }
    }
    const options = Object.entries(survey.options).map(([name, value]) => `${name}=${value}`);
    return withAttributes({style: `border-color: ${colorOf(index)}`}, element('div.driver',
        element('b', survey.label), element('div', survey.driver.renderer),
        element('small', `${survey.driver.vendor}; OpenGL ${survey.driver.version}`),
        element('small', [`Refract ${survey.release}`, ...options].join('; ')),
        element('div', `${survey.scenes.length} scene${survey.scenes.length === 1 ? '' : 's'}; runs:`, [...counts].map(([result, count]) =>
            [' ', element(`span.${result}`, `${count}\u00a0${result}`)])),
        survey.stopped && element('div.bug', `Not complete: ${survey.stopped}`)));
}

function differenceCard(difference, index) {
    const {subject, name, verdict, shared, findings} = difference;
    const concerned = [...new Set(findings.map(finding => finding.survey))];
    const alike = findings.filter(finding => finding.text === findings[0].text);
    const first = [...new Set(alike.map(finding => labels[finding.survey]))];
    const others = concerned.map(survey => labels[survey]).filter(label => !first.includes(label));
    const {title, meaning} = comparison.verdicts.find(one => one.word === verdict);
    const card = lazyDetails('details.difference', [
        withAttributes({title: meaning}, element(`b.${verdict}`, title)),
        element('span', element('span.faint', `${subject} `), name),
        element('span', element('b', first.join(', ')), `: ${findings[0].text}`,
                others.length > 0 && element('span.faint', `; also ${others.join(', ')}`)),
    ], () => evidence(difference));
    card.id = `difference-${index}`;
    card.dataset.verdict = verdict;
    card.open = index === 0 && ['bug', 'undecided', 'avoidable'].includes(verdict);
    return filtered(card, {name, differs: !shared, verdicts: [verdict], surveys: concerned});
}

function updateTable({from, to, changes}) {
    const regressions = changes.filter(change => change.regression).length;
    const details = element('details',
        element('summary', `From ${labels[from]} to ${labels[to]}: changes ${changes.length}, `,
                element(regressions ? 'b.bug' : 'span', `regressions ${regressions}`)),
        table(['What', 'Change'], changes.map(({name, text, regression}) => filtered(
            tableRow(name, [element(regression ? 'span.bug' : 'span', text)]),
            {name, surveys: [from, to]}))));
    details.open = regressions > 0;
    return details;
}

function timeSection() {
    const lines = compileTimes();
    const at = (line, share) => rounded(line.values[Math.ceil(share * (line.values.length - 1))]);
    return lines.length ? [
        element('p.faint', 'Milliseconds from IR to the end of the first draw, sorted, for the ' +
            `${lines[0].values.length} scenes that pass everywhere. Dashed lines are SPIR-V.`),
        legend(),
        element('div.plots',
            plot({title: 'ms', lines, ticks: ['0%', '25%', '50%', '75%', '100%'], width: 640, height: 300}),
            table(['', 'Median', '90th percentile', 'Slowest'], lines.map(line =>
                tableRow(line.name, [0.5, 0.9, 1].map(share => at(line, share)))))),
    ] : element('p.faint', 'No scene passes everywhere.');
}

function sections() {
    const cards = comparison.differences.map(differenceCard);
    const cardsThat = shared => cards.filter((_, index) => comparison.differences[index].shared === shared);
    const functions = namesIn('accuracy');
    return [
        ['differences', 'Differences', cardsThat(false).length ? cardsThat(false) : element('p.faint', 'None.')],
        cardsThat(true).length && ['shared', 'The same on every driver', element('details',
            element('summary', 'Bugs that Refract works round, and missing features'), cardsThat(true))],
        comparison.updates.length && ['updates', 'Updates', comparison.updates.map(updateTable)],
        ['bugs', 'Driver bugs', bugTable()],
        ['open', 'What GL leaves open', [
            element('p.faint', 'Plain GLSL on the bare driver, beside what the IR gives.'),
            allBehaviours()]],
        ['accuracy', 'Accuracy', [
            element('p.faint', 'The largest error in ULPs along each function’s operand. ' +
                'The dotted line is GLSL’s bound, where it has one.'),
            legend(),
            element('div.plots', functions.map(name => filtered(element('div', accuracyPlot(name)), {name}))),
            driverTable(['Function'], functions.map(name => filtered(accuracyRow(name), {name})))]],
        ['times', 'Compile time', timeSection()],
        ['features', 'Features', featureTable()],
        ['scenes', 'Scenes', sceneTable()],
    ].filter(Boolean);
}

function filterForm() {
    const input = attributes => withAttributes(attributes, element('input'));
    const option = (value, text) => withAttributes({value}, element('option', text));
    const countOf = word => comparison.differences.filter(one => one.verdict === word && !one.shared).length;
    return element('form',
        input({type: 'search', name: 'words', placeholder: 'Filter', 'aria-label': 'Filter'}),
        withAttributes({name: 'survey', 'aria-label': 'Driver'}, element('select',
            option('', 'All drivers'), labels.map((label, survey) => option(survey, label)))),
        comparison.verdicts.filter(({word}) => countOf(word)).map(({word, title}) => element(
            `label.${word}`, input({type: 'checkbox', name: word, checked: ''}),
            `${title} (${countOf(word)})`)),
        element('label', input({type: 'checkbox', name: 'differing'}), 'Only rows that differ'));
}

function applyFilters(form) {
    const chosen = new FormData(form);
    const words = chosen.get('words').toLowerCase().split(/\s+/);
    const survey = chosen.get('survey');
    for (const [node, item] of filterable) {
        node.hidden = !(words.every(word => item.words.includes(word)) &&
            (item.differs || !chosen.has('differing')) &&
            (item.verdicts?.some(verdict => chosen.has(verdict) || !form.elements[verdict]) ?? true) &&
            (!survey || (item.surveys?.includes(Number(survey)) ?? true)));
    }
    for (const cell of document.querySelectorAll('section > * > table [data-survey], ' +
                                                 '#features [data-survey]')) {
        cell.hidden = Boolean(survey) && cell.dataset.survey !== survey;
    }
    for (const section of document.querySelectorAll('section')) {
        const all = section.querySelectorAll('[data-name]').length;
        const shown = section.querySelectorAll('[data-name]:not([hidden])').length;
        section.querySelector('h2 span').textContent =
            shown < all ? ` ${shown} of ${all} shown` : section.id === 'differences' ? ` ${all}` : '';
    }
}

function showPage() {
    const parts = sections();
    const form = filterForm();
    form.addEventListener('input', () => applyFilters(form));
    form.addEventListener('submit', event => event.preventDefault());
    fill(document.body, {}, [
        element('h1', 'Drivers compared'),
        conclusion(),
        glossary(),
        element('div.drivers', surveys.map(driverCard)),
        element('header', element('nav', parts.map(([id, title]) =>
            withAttributes({href: `#${id}`}, element('a', title)))), form),
        parts.map(([id, title, content]) => withAttributes({id},
            element('section', element('h2', title, element('span.faint')), content))),
    ]);
    applyFilters(form);
    const openTarget = () => document.querySelector('details:target')?.setAttribute('open', '');
    addEventListener('hashchange', openTarget);
    addEventListener('load', openTarget);
}

showPage();
