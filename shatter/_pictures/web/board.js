// The picture, on JSXGraph. It draws what it is given, and decides nothing.

const BLUE = "#0072b2", ORANGE = "#d55e00", RED = "#b2182b", GREY = "#595959";
const INERT = { fixed: true, highlight: false, tabindex: null, withLabel: false };
/** @type {Record<string, Message>} */
const STYLES = {
  "region": { strokeColor: BLUE, strokeWidth: 1.5, fillColor: BLUE, fillOpacity: 0.2 },
  "+": { strokeColor: BLUE, strokeWidth: 3 },
  "-": { strokeColor: ORANGE, strokeWidth: 3, dash: 2 },
  "gap": { strokeColor: RED, strokeWidth: 5 },
  "margin": { strokeColor: GREY, strokeWidth: 1.5, dash: 1 },
  "leaders": { strokeColor: "black", strokeWidth: 1 },
  "feet": { strokeColor: "black", strokeWidth: 5, lineCap: "round" },
};

export class Board {
  /** @type {Message[]} */
  #marks = [];
  /** @type {JXG.GeometryElement | null} */
  #guide = null;
  #isFraming = false;

  /**
   * @param {HTMLElement} box
   * @param {number} dim
   * @param {Frame} frame
   * @param {boolean} canMove whether the user may pan and zoom
   * @param {(frame: Frame) => void} onFrame
   */
  constructor(box, dim, frame, canMove, onFrame) {
    this.dim = dim;
    this.em = parseFloat(getComputedStyle(box).fontSize);
    const text = { display: "internal", parse: false, fontSize: this.em * 0.85, strokeColor: GREY };
    const ticks = { label: text, minorTicks: 0, minTicksDistance: this.em * 2.5, drawZero: true };
    const axis = {
      position: "sticky",
      anchor: "left right",
      anchorDist: `${this.em * 2}px`,
      ticks,
    };
    const below = { offset: [0, -1.2 * this.em] }; // the shading of a concept on the line
    /** @type {Message} */
    const options = {
      boundingBox: [frame[0], frame[3], frame[2], frame[1]],
      axis: true,
      defaultAxes: {
        x: dim === 2
          ? axis
          : { ticks: { ...ticks, majorHeight: 12, label: { ...text, ...below } } },
        y: { ...axis, visible: dim === 2, ticks: { ...ticks, drawZero: false } },
      },
      pan: { enabled: canMove, needShift: false, needTwoFingers: true },
      zoom: { enabled: canMove, wheel: canMove, needShift: true, min: 1e-12, max: 1e12 },
      browserPan: true,
      keyboard: { enabled: false },
      showNavigation: false,
      showCopyright: false,
      showInfobox: false,
    };
    this.board = JXG.JSXGraph.initBoard(box, options);
    this.svg = /** @type {SVGSVGElement} */ (box.querySelector("svg"));
    box.removeAttribute("tabindex");
    box.ariaHidden = "true"; // the buttons on top of it, and the verdict, say all that it shows
    for (const axis of Object.values(/** @type {Message} */ (this.board).defaultAxes)) {
      axis.defaultTicks.formatLabelText = (/** @type {number} */ x) =>
        String(Number(x.toPrecision(13))).replace("-", "\u2212");
    }
    this.curves = Object.fromEntries(
      Object.entries(STYLES).map(([role, style]) => {
        const curve = /** @type {Message} */ (this.#create("curve", [[], []], style));
        curve.rendNode.dataset.role = role;
        return [role, curve];
      }),
    );
    this.board.on("boundingbox", () => this.#isFraming || onFrame(this.frame()));
    this.board.fullUpdate();
  }

  /** @type {(kind: string, parents: unknown[], style: Message) => JXG.GeometryElement} */
  #create(kind, parents, style) {
    return /** @type {Message} */ (this.board).create(kind, parents, { ...INERT, ...style });
  }

  /** @returns {Frame} */
  frame() {
    const [left, top, right, bottom] = this.board.getBoundingBox();
    return this.dim === 2 ? [left, bottom, right, top] : [left, -1, right, 1];
  }

  /** @type {(frame: Frame) => void} */
  reframe([left, bottom, right, top]) {
    const wanted = [left, top, right, bottom], now = this.board.getBoundingBox();
    if (wanted.every((x, j) => Math.abs(x - now[j]) < (right - left) * 1e-9)) return;
    this.#isFraming = true;
    this.board.setBoundingBox([left, top, right, bottom]);
    this.board.fullUpdate();
    this.#isFraming = false;
  }

  /** @type {(role: string, paths: Place[][]) => void} */
  #trace(role, paths) {
    const places = paths.flatMap((path) => [[NaN, NaN], ...path]).slice(1);
    this.curves[role].dataX = places.map(([x]) => x);
    this.curves[role].dataY = places.map(([, y]) => y);
  }

  /** @type {(drawing: Drawing | null) => void} */
  showDrawing(drawing) {
    this.#trace("region", drawing?.region.map((ring) => [...ring, ring[0]]) ?? []);
    for (const role of ["+", "-", "gap", "margin"]) {
      this.#trace(role, drawing?.lines.filter(([own]) => own === role).map(([, to]) => to) ?? []);
    }
    this.#marks.forEach(({ ring }, i) => {
      ring.setAttribute({ visible: drawing?.ringed.includes(i) ?? false });
    });
    this.board.update();
  }

  /** @type {(places: Place[], markers: Place[], labels: string) => void} */
  showPoints(places, markers, labels) {
    this.board.suspendUpdate();
    for (const mark of this.#marks.splice(places.length)) {
      this.board.removeObject(Object.values(mark));
    }
    while (this.#marks.length < places.length) this.#marks.push(this.#mark(this.#marks.length));
    this.#marks.forEach((mark, i) => {
      for (const shape of Object.values(mark)) shape.setPosition(JXG.COORDS_BY_USER, markers[i]);
      mark.disc.visProp.visible = labels[i] === "+";
      mark.cross.visProp.visible = labels[i] === "-";
    });
    const moved = places.map((place, i) => [place, markers[i]])
      .filter(([place, marker]) => String(place) !== String(marker));
    this.#trace("leaders", moved);
    this.#trace("feet", moved.map(([place]) => [place, place]));
    this.board.unsuspendUpdate();
  }

  /** @type {(i: number) => Message} */
  #mark(i) {
    const em = this.em, size = em * 0.45;
    /** @type {(style: Message) => Message} */
    const shape = (style) => this.#create("point", [0, 0], style);
    const name = { display: "internal", parse: false, fontSize: em, anchorX: "middle" };
    const ring = shape({ size: size * 2, strokeColor: RED, fillOpacity: 0, visible: false });
    ring.rendNode.dataset.role = "ring";
    return {
      ring,
      disc: shape({ size, strokeColor: BLUE, fillColor: BLUE }),
      cross: shape({ size, face: "x", strokeColor: ORANGE, strokeWidth: em / 4 }),
      name: shape({
        size: 0,
        strokeWidth: 0,
        name: `P${i + 1}`,
        withLabel: true,
        label: { ...name, highlight: false, tabindex: null, offset: [0, em * 1.4] },
      }),
    };
  }

  /** The line through two places, or the circle through three. @param {Place[]} through */
  showGuide(through) {
    if (this.#guide) this.board.removeAncestors(this.#guide);
    const style = { strokeColor: GREY, strokeWidth: 1, dash: 2, point: { visible: false } };
    const ends = through.map((place) => this.#create("point", place, { visible: false }));
    const kind = ends.length > 2 ? "circumcircle" : "line";
    this.#guide = ends.length ? this.#create(kind, ends, style) : null;
  }

  /** The picture as a file of its own. @param {"svg" | "png"} kind */
  async picture(kind) {
    const { width, height } = this.svg.getBoundingClientRect();
    const copy = /** @type {SVGSVGElement} */ (this.svg.cloneNode(true));
    copy.querySelector("foreignObject")?.remove(); // which would keep a canvas from being read
    copy.setAttribute("viewBox", `0 0 ${width} ${height}`);
    copy.style.cssText = "background: white; font-family: sans-serif";
    const svg = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
    if (kind === "svg") return svg;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
    await image.decode();
    const canvas = new OffscreenCanvas(2 * width, 2 * height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return canvas.convertToBlob();
  }

  close() {
    JXG.JSXGraph.freeBoard(this.board);
  }
}
