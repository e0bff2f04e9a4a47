// The student's own pictures.

const KINDS = /\.(svg|png|jpe?g|gif|webp)$/i;

/** @param {string} name */
function plain(name) {
    // macOS keeps an accent apart from its letter in the name of a file.
    return name.normalize().toLowerCase().replace(/[\s_-]/g, "");
}

/**
 * @param {Record<string, string>} files Each file, with a text that changes when it is saved.
 * @param {string} name
 */
export function pictureAddress(files, name) {
    const isIt = (/** @type {string} */ file) => KINDS.test(file) && plain(file.replace(KINDS, "")) === plain(name);
    const file = Object.keys(files).find(isIt);
    return file ? `pictures/${encodeURIComponent(file)}?saved=${files[file]}` : null;
}

/**
 * A sentence for each file that can never be shown.
 *
 * @param {Record<string, string>} files
 */
export function unusablePictures(files) {
    const unusable = Object.keys(files).filter((file) => !KINDS.test(file) || file.includes("/"));
    return unusable.map((file) => `pictures/${file} is not used. Put an SVG, PNG, JPEG, GIF or WebP file straight in that folder.`);
}
