// Suggestions under the search box, and Ctrl+Enter in a text area. Every page works without them.
"use strict";

function suggest(form) {
  const input = form.elements.q;
  const list = Object.assign(document.createElement("ul"), { id: "suggestions", hidden: true });
  list.setAttribute("role", "listbox");
  form.append(list);
  input.autocomplete = "off";
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  let words = [], chosen = -1;

  function show(found, index = -1) {
    [words, chosen] = [found, index];
    list.replaceChildren(...words.map(option));
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", !list.hidden);
    input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `suggestion-${chosen}`);
  }

  function option(word, index) {
    const item = Object.assign(document.createElement("li"), { id: `suggestion-${index}` });
    const lemma = Object.assign(document.createElement("bdi"), { textContent: word.lemma });
    const senses = word.senses > 1 ? `${word.senses} senses` : "";
    const note = [word.pos, senses].filter(Boolean).join(", ");
    item.append(lemma, " ", Object.assign(document.createElement("small"), { textContent: note }));
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", index === chosen);
    item.onmousedown = () => location.assign(word.page);
    return item;
  }

  input.oninput = async () => {
    const typed = input.value;
    const address = `${form.action}?${new URLSearchParams({ q: typed })}`;
    const reply = await fetch(address, { headers: { Accept: "application/json" } });
    const found = reply.ok ? await reply.json() : [];
    if (typed === input.value && document.activeElement === input) show(found);
  };
  input.onblur = () => show([]);
  input.onkeydown = (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") show(words, (chosen + 1) % words.length);
    else if (event.key === "ArrowUp") show(words, (chosen < 1 ? words.length : chosen) - 1);
    else if (event.key === "Enter" && chosen >= 0) location.assign(words[chosen].page);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  };
  show([]);
}

document.querySelectorAll("form.search").forEach(suggest);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});
