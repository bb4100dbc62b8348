// As much of Foundry as the Universal Battlemap Importer needs. The module itself is loaded after this.

class Stored {
  constructor(data) {
    this.data = data;
  }
  toObject() {
    return this.data;
  }
}

const USUAL_GRID = 100;
const created = Promise.withResolvers();
const uploads = [];

Object.assign(window, {
  Hooks: { on() {} },
  CONST: { WALL_SENSE_TYPES: { NORMAL: 20, PROXIMITY: 30 } },
  WallDocument: Stored,
  AmbientLightDocument: Stored,
  FilePicker: { upload: async (source, path, file) => uploads.push(`${path}/${file.name}`) },
  ui: { notifications: { notify() {}, warn: created.reject, error: created.reject } },
  game: { settings: { get: () => false, set() {} }, system: { grid: { distance: 5 } }, data: { files: {} } },
  foundry: {
    applications: { api: { HandlebarsApplicationMixin: (base) => base, ApplicationV2: class {} } },
    utils: { deepClone: (data) => structuredClone(data) },
  },
  Scene: class extends Stored {
    getDimensions() {
      const { width, height, padding, grid } = this.data;
      const size = grid.size ?? USUAL_GRID;
      const padded = (length) => Math.ceil((length * padding) / size) * size;
      return { size, sceneX: padded(width), sceneY: padded(height) };
    }
    static async create(data) {
      created.resolve({ ...data, ...new Scene(data).getDimensions(), uploads });
      return { createThumbnail: async () => ({}), update() {} };
    }
  },
});

// Submits the module's form, with one file chosen and Fidelity at its highest, as the docs advise.
window.importMap = (name, text) => {
  const importer = new DDImporter();
  const inputs = { "[name=file0]": { files: [new File([text], name)] }, "[name=levelName0]": { value: "" } };
  Object.assign(importer, { fileCounter: 1, element: { querySelector: (selector) => inputs[selector] } });
  addEventListener("unhandledrejection", (event) => created.reject(event.reason));
  const object = { mode: "l", source: "data", path: "worlds/test", fidelity: 6, offset: 0, padding: 0.25 };
  DDImporter._onSubmit.call(importer, null, null, { object });
  return created.promise;
};
