// Line plots, with a logarithmic y axis.

const shape = (tag, attributes, ...children) =>
    fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const powerText = exponent => Math.abs(exponent) < 4 ? String(10 ** exponent) : `1e${exponent}`;

// Each of `lines` has `values`, spread evenly from left to right, a `color`, a `name` and maybe
// `dashes` and a `width`. `ticks` label the x axis at even steps.
function plot({title, lines, ticks, width, height}) {
    const [left, right, top, bottom] = [40, width - 18, 26, height - 22];
    const exponentOf = value => Math.log10(Math.max(value, 0.1));
    const exponents = lines.flatMap(line => line.values.map(exponentOf));
    const low = Math.floor(exponents.reduce((a, b) => Math.min(a, b), 0));
    const high = Math.ceil(exponents.reduce((a, b) => Math.max(a, b), low + 1));
    const x = (index, count) => left + (right - left) * index / Math.max(count - 1, 1);
    const y = exponent => bottom + (top - bottom) * (exponent - low) / (high - low);
    const grid = [];
    for (let exponent = low; exponent <= high; exponent += Math.ceil((high - low) / 7)) {
        grid.push(shape('line', {x1: left, x2: right, y1: y(exponent), y2: y(exponent)}),
                  shape('text', {x: left - 5, y: y(exponent) + 4, 'text-anchor': 'end'},
                        powerText(exponent)));
    }
    return shape('svg', {width, height, viewBox: `0 0 ${width} ${height}`, role: 'img'},
        shape('text', {x: left, y: 14, class: 'title'}, title), grid,
        ticks.map((tick, index) => shape(
            'text', {x: x(index, ticks.length), y: height - 6, 'text-anchor': 'middle'}, tick)),
        lines.map(line => shape('polyline', {
            points: line.values.map((value, index) =>
                `${x(index, line.values.length)},${y(exponentOf(value))}`).join(' '),
            stroke: line.color,
            'stroke-width': line.width ?? 1.5,
            'stroke-dasharray': line.dashes ?? 'none',
        }, shape('title', {}, line.name))));
}

const legend = () => element('div.legend', labels.map((label, survey) => element('span',
    withAttributes({style: `color: ${colorOf(survey)}`}, element('b', '━ ')), label)));

function accuracyPlot(name) {
    const measured = surveys.map(survey => named(survey.accuracy, name));
    const covering = survey => measured.slice(survey + 1).filter(
        other => String(other?.errors) === String(measured[survey].errors)).length;
    // A line that later ones lie on is drawn wider, so that it still shows.
    const lines = measured.flatMap((one, survey) => !one?.errors ? [] : [{
        values: one.errors, color: colorOf(survey), name: labels[survey],
        width: 1.5 + 2 * Math.min(covering(survey), 3),
    }]);
    const {from = 0, to = 0, logarithmic, bounds} = measured.find(one => one?.errors) ?? {};
    if (bounds) {
        lines.push({values: bounds, color: '#888', name: 'GLSL’s bound', dashes: '3 3'});
    }
    const ticks = [0, 0.25, 0.5, 0.75, 1].map(share => logarithmic
        ? `2^${Math.round(Math.log2(from * (to / from) ** share))}`
        : rounded(from + (to - from) * share));
    return plot({title: name, lines, ticks, width: 295, height: 190});
}

// For each survey and emitter, the sorted times of the scenes that all of them passed.
function compileTimes() {
    const series = surveys.flatMap((_, survey) => ['glsl', 'spirv']
        .filter(emitter => rows.some(row => timeOf(row, survey, emitter)))
        .map(emitter => ({survey, emitter})));
    const common = rows.filter(row => series.every(one => timeOf(row, one.survey, one.emitter)));
    return common.length ? series.map(({survey, emitter}) => ({
        values: common.map(row => timeOf(row, survey, emitter)).sort((a, b) => a - b),
        color: colorOf(survey),
        name: `${labels[survey]}, ${emitterName(emitter)}`,
        dashes: emitter === 'spirv' ? '5 3' : 'none',
    })) : [];
}
