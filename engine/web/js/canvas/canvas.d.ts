// The natives of engine/web/canvas and engine/web/dom/shown_images.c.

/** Each stands for a C object, and keeps it alive. */
type CanvasHandle = { readonly canvasHandle: unique symbol };
type ImageHandle = { readonly imageHandle: unique symbol };
type PatternHandle = { readonly patternHandle: unique symbol };
type PlaceholderHandle = { readonly placeholderHandle: unique symbol };

/** The text, a font's four parts, whether it runs right to left, its alignment and its baseline. */
type TextLine = [string, ...(number | boolean)[]];

interface Hooks {
  presentCanvases(): void;
  placeholderResized(series: number, width: number, height: number): void;
  loadStyleImage(url: string): void;
}

interface Core {
  /** Asks for a render step, whose paint calls presentCanvases. */
  canvasWantFrame(): void;
  /** Here and below, a size must be one that imageSizeProblem allows. */
  canvasNew(width: number, height: number, isOpaque: boolean): CanvasHandle;
  canvasImage(canvas: CanvasHandle): ImageHandle;
  canvasReset(canvas: CanvasHandle): void;
  canvasResetClip(canvas: CanvasHandle): void;
  /** A Pen of render/canvas/canvas.h, and then the dashes. */
  canvasSetPen(canvas: CanvasHandle, pen: Float64Array): void;
  /** `mode` is a DrawMode. A style that is a number is a colour. */
  canvasDraw(canvas: CanvasHandle, mode: number, path: Float64Array, isTransformed: boolean,
    style: number | PatternHandle): void;
  canvasClip(canvas: CanvasHandle, mode: number, path: Float64Array, isTransformed: boolean): void;
  canvasContains(canvas: CanvasHandle, mode: number, path: Float64Array, isTransformed: boolean,
    style: null, x: number, y: number): boolean;
  /** Two rectangles: a part of the image, and where it goes. */
  canvasDrawImage(canvas: CanvasHandle, image: ImageHandle, ...rectangles: number[]): void;
  canvasGetPixels(canvas: CanvasHandle, x: number, y: number, width: number, height: number): ArrayBuffer;
  canvasPutPixels(canvas: CanvasHandle, x: number, y: number, width: number, height: number,
    rgba: Uint8ClampedArray, stride: number): void;
  canvasText(canvas: CanvasHandle, mode: number, style: number | PatternHandle, x: number, y: number,
    maxWidth: number, ...line: TextLine): void;
  measureText(...line: TextLine): number[];
  /** Each stop is an offset and a colour. */
  canvasGradient(numbers: Float64Array, stops: Float64Array): PatternHandle;
  canvasPattern(image: ImageHandle, repeatsX: boolean, repeatsY: boolean, matrix: Float64Array): PatternHandle;
  parseColor(text: string): number | undefined;
  colorText(color: number): string;
  /** The size, weight, family and slant. */
  parseFont(text: string): number[] | undefined;

  /** Decodes a file, or else `bytes`, on the thread pool. A string says why it could not. */
  loadImage(path: string | null, bytes: Uint8Array | null, done: (result: ImageHandle | string) => void): void;
  decodeImage(bytes: Uint8Array): ImageHandle | string;
  /** A JPEG, or with a negative quality a PNG. */
  encodeAsBase64(image: ImageHandle, quality: number): string;
  encodeOnPool(image: ImageHandle, quality: number, done: (file: ArrayBuffer) => void): void;
  imageSize(image: ImageHandle): [number, number];
  imageSizeProblem(width: number, height: number): string | undefined;
  imageBytes(image: ImageHandle): ArrayBuffer;
  imageFromBytes(width: number, height: number, bytes: ArrayBuffer): ImageHandle;

  placeholderNew(): PlaceholderHandle;
  placeholderSeries(placeholder: PlaceholderHandle): number;
  /** For domSetImage: it shows the newest picture of the series. */
  placeholderImage(series: number): ImageHandle;
  placeholderPicture(placeholder: PlaceholderHandle): ImageHandle | undefined;
  placeholderPresent(image: ImageHandle, series: number): void;

  /** These two borrow the image: its handle must be kept for as long as it may be shown. */
  domSetImage(element: DomHandle, image: ImageHandle | null, isBroken?: boolean): void;
  domSetStyleImage(url: string, image: ImageHandle): void;
  domForgetStyleImage(url: string): void;
  domRepaint(): void;
}
