// Draws every tile layer of a map as a first Phaser game would, and gives the picture and the objects' types.

window.drawMap = ({ map, tiles, renderer }) =>
  new Promise((resolve) => {
    const { width, height, tilewidth } = JSON.parse(map);
    new Phaser.Game({
      type: Phaser[renderer],
      width: width * tilewidth,
      height: height * tilewidth,
      backgroundColor: "#ffffff",
      audio: { noAudio: true },
      scene: {
        preload() {
          this.load.tilemapTiledJSON("map", JSON.parse(map));
          this.load.image("tiles", tiles);
        },
        create() {
          const tilemap = this.make.tilemap({ key: "map" });
          const tileset = tilemap.addTilesetImage("delvekit", "tiles");
          for (const { name } of tilemap.layers) tilemap.createLayer(name, tileset);
          const markers = tilemap.getObjectLayer("marker-objects").objects.map(({ type }) => type);
          this.game.renderer.snapshot(({ src }) => resolve({ picture: src, markers }));
        },
      },
    });
  });
