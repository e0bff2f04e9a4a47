// Fits what is wide to a narrow screen. The styles for these classes are in `menagerie.css`.

(() => {
    const main = document.querySelector("main");
    if (!main) return;

    // A board must keep its lines, but a message can be wrapped.
    for (const block of main.querySelectorAll("code.language-text")) {
        const isMessage = /^\s*(error\b|warning\b|thread '|[✓✗] )/m.test(block.textContent ?? "");
        block.classList.add(isMessage ? "message" : "board");
    }

    for (const table of main.querySelectorAll("table")) {
        const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent ?? "");
        for (const cell of table.querySelectorAll("td")) {
            cell.dataset.heading = headings[cell.cellIndex] ?? "";
        }
    }

    // A diagram keeps nearly the size at which it was drawn. One that is too wide scrolls.
    for (const diagram of main.querySelectorAll("svg.diagram")) {
        if (!(diagram instanceof SVGSVGElement)) continue;
        const { width } = diagram.viewBox.baseVal;
        diagram.style.minWidth = `${width * 0.85}px`;
        diagram.style.maxWidth = `${width * 1.2}px`;
        const frame = document.createElement("div");
        frame.className = "diagram-frame";
        diagram.before(frame);
        frame.append(diagram);
    }

    // The width also changes with the sidebar, and folded text has none until it is opened.
    const fit = () => {
        for (const wide of main.querySelectorAll(".table-wrapper, .board, .diagram-frame")) {
            wide.classList.remove("too-wide");
            wide.classList.toggle("too-wide", wide.scrollWidth > wide.clientWidth);
            // If the narrow style is not enough, the reader is told that there is more.
            wide.classList.toggle("scrolls", wide.scrollWidth > wide.clientWidth);
        }
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(main);
    document.fonts.ready.then(fit);
    fit();
})();
