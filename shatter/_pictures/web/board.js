// The picture, on JSXGraph. It draws what it is given, and decides nothing.

const BLUE = "#0072b2", ORANGE = "#d55e00", RED = "#b2182b", GREY = "#595959";
const FAR = 100; // windows away, past which a line would overflow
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

/**
 * JSXGraph fails on very small, large or distant windows, so it gets coordinates near 1. A unit is
 * a power of ten, and a distant origin moves to a round value outside, so ticks stay round.
 * @type {(low: number, high: number) => {origin: number, unit: number}}
 */
function scaleOf(low, high) {
  const unit = 1000 ** Math.round(Math.log10(high - low) / 3), step = 10_000 * unit;
  return { origin: Math.abs(low) < 10 * step ? 0 : (Math.floor(low / step) - 1) * step, unit };
}

/** @type {(frame: Frame) => ReturnType<typeof scaleOf>[]} */
const scalesOf = ([left, bottom, right, top]) => [scaleOf(left, right), scaleOf(bottom, top)];

/** @type {(x: number) => string} */
const tickText = (x) => String(Number(x.toPrecision(14))).replace("-", "\u2212");

/** The greatest 1, 2 or 5 times a power of ten up to x. @param {number} x */
export function roundBelow(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * ([5, 2].find((n) => n * power <= x) ?? 1);
}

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
    this.scales = scalesOf(frame);
    this.wanted = this.#box(frame);
    const em = this.em = parseFloat(getComputedStyle(box).fontSize);
    const text = { display: "internal", parse: false, fontSize: em * 0.85, strokeColor: GREY };
    // The labels of distant windows are long.
    const digits = Math.log10(Math.abs(frame[0]) / (frame[2] - frame[0]) + 1);
    const zeros = Math.min(4, Math.abs(Math.log10(this.scales[0].unit)));
    const wide = em * (2.5 + 0.55 * (digits + zeros));
    /** The scales run along the frame, where no point hides them. */
    const scale = (/** @type {string} */ anchor, /** @type {Message} */ label) => ({
      position: "fixed",
      anchor,
      anchorDist: dim === 2 ? "2.5%" : "6%", // any nearer, and JSXGraph leaves the labels out
      strokeWidth: 0,
      lastArrow: false,
      ticks: { label: { ...text, ...label }, minorTicks: 0, drawZero: true },
    });
    /** @type {Message} */
    const options = {
      boundingBox: this.wanted,
      axis: true,
      defaultAxes: {
        x: scale("right", { anchorY: "bottom", offset: [0, -3] }),
        y: { ...scale("left", { anchorX: "left", offset: [-3, 0] }), visible: dim === 2 },
      },
      pan: { enabled: canMove, needShift: false, needTwoFingers: true },
      zoom: { enabled: canMove, wheel: canMove, needShift: true },
      browserPan: true,
      keyboard: { enabled: false },
      resize: { enabled: false }, // JSXGraph's own would go back to the first frame
      showNavigation: false,
      showCopyright: false,
      showInfobox: false,
    };
    this.board = JXG.JSXGraph.initBoard(box, options);
    this.svg = /** @type {SVGSVGElement} */ (box.querySelector("svg"));
    box.removeAttribute("tabindex");
    box.ariaHidden = "true"; // the buttons on top of it, and the verdict, say all that it shows
    const { x, y } = /** @type {Message} */ (this.board).defaultAxes;
    [x, y].forEach(({ defaultTicks }, j) => {
      defaultTicks.formatLabelText = (/** @type {number} */ at) => tickText(this.#real(at, j));
      // JSXGraph's own choice can be less than its least distance.
      defaultTicks.getDistanceMajorTicks = () =>
        roundBelow(2.5 * (j ? 2.5 * em / this.board.unitY : wide / this.board.unitX));
    });
    for (const j of dim === 2 ? [0, 1] : [0]) {
      const style = { strokeColor: GREY, strokeWidth: 1, visible: !this.scales[1 - j].origin };
      this.#create("line", [0, j, 1 - j], style); // where the other coordinate is 0
    }
    this.curves = Object.fromEntries(
      Object.entries(STYLES).map(([role, style]) => {
        const curve = /** @type {Message} */ (this.#create("curve", [[], []], style));
        curve.rendNode.dataset.role = role;
        return [role, curve];
      }),
    );
    this.board.on("boundingbox", () => this.#isFraming || onFrame(this.frame()));
    this.sizes = new ResizeObserver(() => box.clientWidth && this.#fill(box));
    this.sizes.observe(box);
    this.board.fullUpdate();
  }

  /** @type {(kind: string, parents: unknown[], style: Message) => JXG.GeometryElement} */
  #create(kind, parents, style) {
    return /** @type {Message} */ (this.board).create(kind, parents, { ...INERT, ...style });
  }

  /** @type {(at: number, axis: number) => number} */
  #real(at, axis) {
    return this.scales[axis].origin + at * this.scales[axis].unit;
  }

  /** @type {(place: Place) => Place} */
  #local(place) {
    return place.map((x, j) => (x - this.scales[j % 2].origin) / this.scales[j % 2].unit);
  }

  /** @type {(frame: Frame) => [number, number, number, number]} */
  #box(frame) {
    const [left, bottom, right, top] = this.#local(frame);
    return [left, top, right, bottom];
  }

  /** @returns {Frame} */
  frame() {
    const [left, top, right, bottom] = this.board.getBoundingBox();
    const [low, high] = this.dim === 2 ? [bottom, top] : [-1, 1];
    return [left, low, right, high].map((at, j) => this.#real(at, j % 2));
  }

  /** Otherwise it takes a new board. @type {(dim: number, frame: Frame) => boolean} */
  suits(dim, frame) {
    return dim === this.dim && JSON.stringify(scalesOf(frame)) === JSON.stringify(this.scales);
  }

  /** @type {(frame: Frame) => void} */
  reframe(frame) {
    const wanted = this.wanted = this.#box(frame), now = this.board.getBoundingBox();
    if (wanted.every((x, j) => Math.abs(x - now[j]) < (wanted[2] - wanted[0]) * 1e-4)) return;
    this.#fill(this.board.containerObj);
  }

  /** With the wanted frame. @param {HTMLElement} box */
  #fill(box) {
    this.#isFraming = true;
    this.board.resizeContainer(box.clientWidth, box.clientHeight, true, true);
    this.board.setBoundingBox(this.wanted);
    this.board.fullUpdate();
    this.#isFraming = false;
  }

  /** @type {(role: string, paths: Place[][]) => void} */
  #trace(role, paths) {
    const places = paths.flatMap((path) => [[NaN, NaN], ...path.map((at) => this.#local(at))]);
    const box = this.#local(this.frame());
    ["dataX", "dataY"].forEach((key, j) => {
      const [low, high] = [box[j], box[j + 2]], reach = FAR * (high - low);
      this.curves[role][key] = places.slice(1)
        .map((place) => Math.max(low - reach, Math.min(place[j], high + reach)));
    });
  }

  /** @type {(drawing: Drawing | null) => void} */
  showDrawing(drawing) {
    this.#trace("region", drawing?.region.map((ring) => [...ring, ring[0]]) ?? []);
    for (const role of ["+", "-", "gap", "margin"]) {
      this.#trace(role, drawing?.lines.filter(([own]) => own === role).map(([, to]) => to) ?? []);
    }
    this.#marks.forEach(({ ring }, i) => {
      ring.visProp.visible = drawing?.ringed.includes(i) ?? false; // setAttribute would redraw all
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
      const at = this.#local(markers[i]);
      for (const shape of Object.values(mark)) shape.setPosition(JXG.COORDS_BY_USER, at);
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
    const ends = through.map((place) =>
      this.#create("point", this.#local(place), { visible: false })
    );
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
    this.sizes.disconnect();
    JXG.JSXGraph.freeBoard(this.board);
  }
}
