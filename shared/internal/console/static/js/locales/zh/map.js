// Chinese for the map.

export const texts = {
  "Map. Move with the arrow keys; zoom with plus and minus.": "地图。用方向键移动，用加号和减号缩放。",
  "Out of view: show everything": "已移出视野：显示全部",
  "Show everything": "显示全部",
  "Zoom in": "放大",
  "Zoom out": "缩小",
};
