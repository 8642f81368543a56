// The data, and the ways to show it as text. No markup is ever made from a string.

const comparison = JSON.parse(document.getElementById('comparison').textContent);
const {surveys, rows, pictures} = comparison;
for (const survey of surveys) {
    survey.scenes = survey.scenes.map(place => comparison.scenes[place]);
}

function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) {
        if (child !== null && child !== undefined && child !== false) {
            node.append(child);
        }
    }
    return node;
}

// `tag` may go on with classes: 'span.number.unlike'.
function element(tag, ...children) {
    const [name, ...classes] = tag.split('.');
    return fill(document.createElement(name), classes.length ? {class: classes.join(' ')} : {},
                children);
}

const withAttributes = (attributes, node) => fill(node, attributes, []);

function table(headings, bodyRows) {
    return element('div.scroll', element('table',
        element('thead', element('tr', headings.map(heading => element('th', heading)))),
        element('tbody', bodyRows)));
}

const tableRow = (heading, cells) =>
    element('tr', element('th', heading), cells.map(cell => element('td', cell)));

// Its content is made when it is first opened.
function lazyDetails(tag, summary, makeContent) {
    const details = element(tag, element('summary', summary));
    details.addEventListener('toggle', () => details.append(element('div', makeContent())),
                             {once: true});
    return details;
}

function colorOf(survey) {
    const colors = ['#2f7fd1', '#e8730c', '#2ba05a', '#c94fb4', '#8b6bd9', '#0fa3ad', '#d6454b',
                    '#9a8a12'];
    return colors[survey % colors.length];
}

const labels = surveys.map(survey => survey.label);
const named = (list, name) => list.find(item => item.name === name);
const namesIn = list => [...new Set(surveys.flatMap(survey => survey[list].map(item => item.name)))];
const sceneIn = (row, survey) => surveys[survey].scenes[row.entries[survey]];
const timeOf = (row, survey, emitter) => surveys[survey].times[emitter]?.[row.entries[survey]];
const wentWrong = run => run.result !== 'passed' && run.result !== 'skipped';
const outcome = (scene, run) => scene.unchecked && run.result === 'passed' ? 'unchecked' : run.result;
const emitterName = emitter => emitter === 'spirv' ? 'SPIR-V' : emitter.toUpperCase();
const rounded = number => String(Number(number.toPrecision(3)));

function floatText(bits, single) {
    const view = new DataView(new ArrayBuffer(8));
    view.setBigUint64(0, bits);
    const value = single ? view.getFloat32(4) : view.getFloat64(0);
    if (Object.is(value, -0)) {
        return '-0';
    }
    // The fewest digits that name this float.
    for (let digits = 1; single && Number.isFinite(value); digits++) {
        const short = Number(value.toPrecision(digits));
        if (Math.fround(short) === value) {
            return String(short);
        }
    }
    return String(value);
}

function numberText(hex, type) {
    const bits = BigInt('0x' + hex);
    return type[0] === 'f' ? floatText(bits, type === 'f32')
                           : String(type[0] === 'i' ? BigInt.asIntN(hex.length * 4, bits) : bits);
}

function valueCell(hex, type, reference = hex) {
    return hex && element(hex === reference ? 'div.number' : 'div.number.unlike',
                          numberText(hex, type), element('small', '0x' + hex));
}
