// Lets a style depend on what an element contains, which Firefox 115 cannot do with :has().
//
// `data-contains="NAME: SELECTOR; ..."` gives an element the class has-NAME while something inside it
// matches SELECTOR, and no-NAME while nothing does. It has neither until this has run. The element
// itself must come with the page and never be swapped.

for (const element of document.querySelectorAll("[data-contains*=':']")) {
  const conditions = [
    ...(element.getAttribute("data-contains") ?? "").matchAll(/([\w-]+):([^;]+)/g),
  ];
  const update = () => {
    for (const [, name, selector] of conditions) {
      const isThere = element.querySelector(selector) !== null;
      element.classList.toggle(`has-${name}`, isThere);
      element.classList.toggle(`no-${name}`, !isThere);
    }
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  new MutationObserver(update).observe(element, changes);
  element.addEventListener("change", update);
  // Back restores a form's ticks without an event of their own.
  addEventListener("pageshow", update);
  update();
}
