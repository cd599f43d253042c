// A field with data-own-zone starts with the browser's time zone.

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[data-own-zone]")) {
  if (field instanceof HTMLInputElement) field.value = own;
  if (field instanceof HTMLSelectElement && [...field.options].some(({ value }) => value === own)) {
    field.value = own;
  }
}
