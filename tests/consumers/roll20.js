// As much of Roll20's sandbox as the UniversalVTTImporter script needs. The script itself is loaded after this.

const handlers = {};
const made = [];
const chat = [];
const objects = { page: record({ scale_number: 5 }), player: record({ _displayname: "Host" }) };

function record(fields) {
  return {
    id: "only",
    get: (key) => fields[key],
    set: (key, value) => Object.assign(fields, typeof key === "string" ? { [key]: value } : key),
  };
}

Object.assign(window, {
  state: {},
  Campaign: () => record({ release: "jumpgate" }),
  log() {},
  toFront() {},
  playerIsGM: () => true,
  findObjs: () => [],
  getObj: (type) => objects[type],
  on: (event, handler) => (handlers[event] = handler),
  sendChat: (who, words) => chat.push(words),
  createObj(type, fields) {
    made.push({ type, ...fields });
    return record(fields);
  },
});

// Types !uvtt with a picture selected. The picture fills the page, and has the file's text in its GM notes.
window.importMap = ({ text, width, height }) => {
  handlers.ready();
  objects.graphic = record({ gmnotes: escape(`<p>${text}</p>`), width, height, left: width / 2, top: height / 2 });
  handlers["chat:message"]({ type: "api", content: "!uvtt", playerid: "host", selected: [{ _id: "only" }] });
  return { made, chat };
};
