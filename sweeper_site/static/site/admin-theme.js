// The admin's template has no block for the root element, where site.css looks for the theme.

document.documentElement.dataset.theme = document.currentScript?.dataset.theme;
