// Making elements. Text only ever goes in as text nodes, so nothing that a user wrote is read as markup.

export const $ = (id) => document.getElementById(id);

export const element = (tag, ...rest) => filled(document.createElement(tag), ...rest);

export const shape = (tag, ...rest) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function filled(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

export const button = (attributes, ...children) => element("button", { type: "button", ...attributes }, ...children);

export const optionsFor = (choices) => choices.map(({ value, title }) => element("option", { value }, title));

export const segment = (name, value, title) =>
  element("label", {}, element("input", { type: "radio", name, value }), element("span", {}, title));

export const alertBox = (...children) => element("div", { class: "refusal", role: "alert" }, ...children);

export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** Give an image a new picture, and free its old one. */
export function showBlob(image, blob) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
}

/** Make the links between the pages lead back to what was last on each. */
export function rememberPage() {
  sessionStorage.setItem(location.pathname, location.search + location.hash);
  for (const link of document.querySelectorAll("nav a")) {
    link.href = link.pathname + (sessionStorage.getItem(link.pathname) ?? "");
  }
}

// Back may bring a page out of the browser's cache, with the links that it had then.
addEventListener("pageshow", ({ persisted }) => persisted && rememberPage());
