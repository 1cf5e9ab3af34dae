// The natives of engine/web/document.c and engine/web/dom. They take handles and return wrappers.

/** Stands for a C node, and keeps it alive. */
type DomHandle = { readonly domHandle: unique symbol };

interface Hooks {
  takeScroll(element: any, byX: number, byY: number): void;
  scrollAt(x: number, y: number, deltaY: number): void;
  loadDocument(isHtml: boolean, isModule: boolean): void;
  /** The fields of an InputEvent of record/input.h. */
  dispatchInput(
    type: string, x: number, y: number, deltaX: number, deltaY: number, button: number,
    modifiers: number, repeat: boolean, code: string, text: string): void;
}

interface Core {
  /** Says how to make a wrapper, and returns the document's. */
  domStart(make: (
    handle: DomHandle, type: number, name: string, parent: any, hasHandlers: boolean) => any): any;
  /** A fragment with the main file's nodes, or with those of an empty page. */
  domParsePage(isHtml: boolean): any;
  domRunMain(isModule: boolean): void;
  domMainPath(): string;
  domLoaded(): void;

  /** `text` is an element's name, or the data of a text or comment. */
  domCreate(type: number, text: string): any;
  domClone(node: DomHandle, deep: boolean): any;
  /** A fragment. */
  domParse(context: DomHandle, html: string): any;
  domSerialize(node: DomHandle, outer: boolean): string;
  /** Negative steps go back. */
  domSibling(node: DomHandle, steps: number, elementsOnly: boolean): any;
  /** An index of -1 is the last. */
  domChild(parent: DomHandle, index: number, elementsOnly: boolean): any;
  domChildCount(parent: DomHandle, elementsOnly: boolean): number;
  /** Whether each of its child elements has one of these names, which spaces separate. */
  domChildrenAreAll(parent: DomHandle, names: string): boolean;
  domIsConnected(node: DomHandle): boolean;
  domLine(node: DomHandle): number;
  /** With `isWrite`, the trace hears of the text that comes or goes. */
  domInsert(parent: DomHandle, node: DomHandle, before: DomHandle | null, isWrite: boolean): void;
  domRemove(node: DomHandle, isWrite: boolean): void;
  domReplaceAll(parent: DomHandle, content: DomHandle | null): void;
  /** Only if no child has a wrapper. With `isHtml` it declines text that needs the parser. */
  domReplaceWithText(parent: DomHandle, text: string, isHtml: boolean): true | undefined;
  domText(node: DomHandle): string;
  domSetData(node: DomHandle, text: string): void;
  domElementById(id: string): any;
  /**
   * These three return a string that says why, if the selector is not valid. `after` is an earlier
   * match, in a tree that has not changed since.
   */
  domQuery(root: DomHandle, selector: string, after?: DomHandle): any;
  domQueryAll(root: DomHandle, selector: string): any;
  domClosest(element: DomHandle, selector: string, upward: boolean): any;

  domAttribute(element: DomHandle, name: string): string | null;
  domSetAttribute(element: DomHandle, name: string, value: string | null): void;
  domAttributeName(element: DomHandle, index: number): string | null;
  domHasClass(element: DomHandle, name: string): boolean;
  /**
   * Both lists have spaces between their names. With `sets` this and domEditStyle make the change,
   * and give null. Otherwise they give what the attribute would become, or null to leave it.
   */
  domEditClasses(element: DomHandle, added: string, removed: string, sets: boolean): string | null;
  domStyleValue(element: DomHandle, property: string): string;
  domStyleIsImportant(element: DomHandle, property: string): boolean;
  domEditStyle(element: DomHandle, property: string, value: string, important: boolean, sets: boolean): string | null;
  /** With spaces between them. */
  domStyleNames(element: DomHandle): string;
  domNormalizeStyle(text: string): string;
  domPropertyName(index: number): string | null;
  domValue(control: DomHandle): string;
  domSetValue(control: DomHandle, value: string, isByScript?: boolean): void;
  /** Its value and checkedness follow its markup again. */
  domReset(control: DomHandle): void;
  domBeforeCaret(control: DomHandle): string;
  domSetCaretAfter(control: DomHandle, text: string): void;
  domInputType(element: DomHandle): string;
  domIsTextControl(element: DomHandle): boolean;
  domIsDisabled(element: DomHandle): boolean;
  domIsChecked(element: DomHandle): boolean;
  domSetChecked(element: DomHandle, checked: boolean): void;
  /** Selecting an option deselects the others, where only one can be selected. */
  domSetSelected(option: DomHandle, selected: boolean): void;
  /** A drop-down with no option selected selects its first. */
  domSettleSelect(select: DomHandle): void;
  /** 0 for a drop-down. */
  domSelectRows(select: DomHandle): number;
  domSetOpen(select: DomHandle, open: boolean): void;
  domSetDefined(element: DomHandle): void;
  domSetTarget(element: DomHandle, isTarget: boolean): void;
  /** Its value, min, max, step (0 for any), and the width of its thumb. */
  domRange(input: DomHandle): number[];
  domFocused(): any;
  domSetFocused(element: DomHandle | null, visible: boolean): void;
  domHovered(): any;
  domSetHovered(element: DomHandle | null): void;
  domSetActive(element: DomHandle | null): void;

  /** `cause` names the layout in the trace. */
  domForceLayout(cause: string): void;
  /** x, y, width and height of the bounds (0), offset (1), client (2) or scroll (3) box. */
  domGeometry(element: DomHandle, box: number): number[] | null;
  domOffsetParent(element: DomHandle): any;
  domViewport(): number[];
  domComputedStyle(element: DomHandle, property: string): string | null;
  domComputedPseudoStyle(element: DomHandle, isAfter: boolean, property: string): string | null;
  domSupportsCss(condition: string): boolean;
  domInnerText(element: DomHandle): string;
  domHitTest(x: number, y: number): any;
  domPlaceCaret(control: DomHandle, x: number, y: number): void;
  /** These three return whether anything moved. */
  domScrollTo(element: DomHandle, x: number, y: number): boolean;
  domSetBlocksWheel(node: DomHandle, blocks: boolean): void;
  domScrollWheel(x: number, y: number, deltaX: number, deltaY: number): boolean;
  domScrollIntoView(element: DomHandle, alignmentX: number, alignmentY: number): boolean;
  /** Lays nothing out. */
  domViewportScroll(): number[];
}
