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

    for (const diagram of main.querySelectorAll("svg.diagram")) {
        const frame = document.createElement("div");
        frame.className = "diagram-frame";
        const caption = document.createElement("p");
        caption.className = "diagram-caption";
        caption.textContent = `Scroll sideways for the whole diagram. ${diagram.ariaLabel ?? ""}`;
        diagram.before(frame, caption);
        frame.append(diagram);
    }

    // The width also changes with the sidebar, and folded text has none until it is opened.
    const fit = () => {
        for (const wide of main.querySelectorAll(".table-wrapper, .board, .diagram-frame")) {
            wide.classList.remove("too-wide");
            wide.classList.toggle("too-wide", wide.scrollWidth > wide.clientWidth);
        }
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(main);
    document.fonts.ready.then(fit);
    fit();
})();
