// Lets the reader choose an answer to a prediction, checks it, and only then shows why.
// Without this script, the choices are a numbered list and the answer is folded.

(() => {
    document.querySelectorAll(".predict").forEach((prediction, index) => {
        const list = prediction.querySelector(":scope > ol:last-of-type");
        const why = prediction.querySelector(":scope > details[data-answer]");
        if (list instanceof HTMLOListElement && why instanceof HTMLDetailsElement) {
            ask(list, why, `prediction-${index}`);
        }
    });

    /**
     * @param {HTMLOListElement} list the choices
     * @param {HTMLDetailsElement} why
     * @param {string} name of this prediction, unique on the page
     */
    function ask(list, why, name) {
        const radios = [...list.children].map((choice) => addRadio(choice, name));
        const form = document.createElement("form");
        const check = document.createElement("button");
        const verdict = document.createElement("p");
        check.textContent = "Check my answer";
        verdict.setAttribute("role", "status");

        const question = document.createElement("div");
        question.id = name;
        while (list.previousSibling) question.prepend(list.previousSibling);
        const choices = document.createElement("fieldset");
        choices.setAttribute("aria-labelledby", name);
        list.before(question, form);
        choices.append(list);
        form.append(choices, check, verdict);
        why.hidden = true;

        form.addEventListener("submit", (event) => {
            event.preventDefault();
            const chosen = radios.findIndex((radio) => radio.checked) + 1;
            const answer = Number(why.dataset.answer);
            if (chosen === 0) {
                verdict.textContent = "Choose an answer first.";
                return;
            }
            [...list.children].forEach((choice, index) => {
                choice.classList.toggle("correct", index + 1 === answer);
                choice.classList.toggle("wrong", index + 1 === chosen && chosen !== answer);
            });
            verdict.textContent =
                chosen === answer ? "Right." : `No: you chose ${chosen}, and the answer is ${answer}.`;
            why.hidden = false;
            why.open = true;
        });
        form.addEventListener("change", () => {
            verdict.textContent = "";
            for (const choice of list.children) choice.classList.remove("correct", "wrong");
            why.hidden = true;
        });
        // Here the arrows move between the choices. mdBook would turn the page.
        choices.addEventListener("keydown", (event) => {
            if (event.key.startsWith("Arrow")) event.stopPropagation();
        });
    }

    /**
     * @param {Element} choice
     * @param {string} name
     * @returns {HTMLInputElement}
     */
    function addRadio(choice, name) {
        // A click on a choice chooses it, even on a name that has documentation.
        choice.querySelectorAll("code a").forEach((link) => link.replaceWith(...link.childNodes));
        const radio = document.createElement("input");
        radio.type = "radio";
        radio.name = name;
        const text = document.createElement("span");
        text.append(...choice.childNodes);
        const label = document.createElement("label");
        label.append(radio, text);
        choice.append(label);
        return radio;
    }
})();
