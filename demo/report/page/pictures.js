// Pictures side by side, with their difference.

async function decodePng(base64) {
    const image = new Image();
    image.src = 'data:image/png;base64,' + base64;
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
}

async function decodePicture(picture) {
    const pixels = await decodePng(picture.color);
    const alpha = picture.alpha && await decodePng(picture.alpha);
    for (let at = 0; alpha && at < pixels.data.length; at += 4) {
        pixels.data[at + 3] = alpha.data[at];
    }
    return pixels;
}

// Alpha is mostly data rather than cover, so it is left out of the picture, and shown on hovering.
function pictureFigure(pixels, caption) {
    const {width, height} = pixels;
    const opaque = new ImageData(pixels.data.map((value, at) => at % 4 === 3 ? 255 : value), width);
    const canvas = withAttributes({width, height}, element('canvas'));
    canvas.getContext('2d').putImageData(opaque, 0, 0);
    const scale = Math.min(Math.max(220 / Math.max(width, height), 1), 380 / width);
    canvas.style.width = `${width * scale}px`;
    canvas.addEventListener('mousemove', event => {
        const x = Math.floor(event.offsetX / scale);
        const y = Math.floor(event.offsetY / scale);
        const at = (y * width + x) * 4;
        canvas.title = `${x},${height - 1 - y}: ${pixels.data.slice(at, at + 4).join(' ')}`;
    });
    return element('figure', canvas, element('figcaption', caption));
}

// Black where they agree within noise; else from red to yellow, as the difference grows.
function differenceFigure(first, second) {
    const shown = new ImageData(first.width, first.height);
    let count = 0;
    let largest = 0;
    for (let at = 0; at < shown.data.length; at += 4) {
        let step = 0;
        for (let channel = at; channel < at + 4; channel++) {
            step = Math.max(step, Math.abs(first.data[channel] - second.data[channel]));
        }
        step = step > comparison.noise_steps ? step : 0;
        shown.data.set(step ? [255, 16 * Math.sqrt(step - 1), 0, 255] : [0, 0, 0, 255], at);
        count += step > 0;
        largest = Math.max(largest, step);
    }
    return pictureFigure(shown, !count ? 'Difference: only noise'
        : `Difference: ${count} of ${first.width * first.height} pixels, by up to ${largest} of 255`);
}

// Each of `entries` has a `picture` and a `caption`. The others are compared with the first.
function pictureStrip(entries) {
    const strip = element('div.pictures');
    Promise.all(entries.map(entry => decodePicture(entry.picture))).then(decoded => {
        decoded.forEach((pixels, index) => {
            strip.append(pictureFigure(pixels, entries[index].caption));
            if (index && pixels.width === decoded[0].width && pixels.height === decoded[0].height) {
                strip.append(differenceFigure(decoded[0], pixels));
            }
        });
    }).catch(() => strip.append('The survey’s picture is damaged.'));
    return strip;
}
