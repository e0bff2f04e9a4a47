// For rustdoc's pages: they take the theme that the reader chose in the book, and link back to it.

(() => {
    const theme = localStorage.getItem("mdbook-theme");
    if (theme) {
        const nearest = { light: "light", rust: "light", ayu: "ayu" }[theme] ?? "dark";
        localStorage.setItem("rustdoc-use-system-theme", "false");
        localStorage.setItem("rustdoc-theme", nearest);
        document.documentElement.dataset.theme = nearest;
    }
    document.addEventListener("DOMContentLoaded", () => {
        const page = document.querySelector("meta[name=rustdoc-vars]");
        if (!(page instanceof HTMLMetaElement)) return;
        const link = document.createElement("a");
        link.href = `${page.dataset.rootPath}../index.html`;
        link.className = "to-the-book";
        link.textContent = "← Menagerie";
        document.querySelector("main")?.prepend(link);
    });
})();
