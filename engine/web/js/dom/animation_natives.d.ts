// The natives of web/dom/animation_natives.c. Numbers that stand for choices are C's enums.

type AnimationHandle = { readonly animationHandle: unique symbol };
type TimingValues = [delay: number, direction: string, duration: number, easing: string, endDelay: number,
  fill: string, iterationStart: number, iterations: number];

interface Hooks {
  /** In a render step: there are events, or animations with news. */
  animationsUpdated(): void;
  /** After paint: there are animations with news. */
  animationsCommitted(): void;
}

interface Core {
  animationNew(target: DomHandle | null, pseudo: number): AnimationHandle;
  animationDescribe(animation: AnimationHandle): [source: number, name: string, target: any, pseudo: string];
  animationSetName(animation: AnimationHandle, name: string): void;
  /** `action` is the name of a method or setter of Animation. False if it needed an end, and there is none. */
  animationControl(animation: AnimationHandle, action: string, number?: number): boolean;
  animationPlayback(animation: AnimationHandle): [playState: number, isPending: boolean, replaceState: number,
    cancellations: number, currentTime: number | null, startTime: number | null, rate: number,
    progress: number | null, iteration: number | null, activeDuration: number, endTime: number];
  /** Says that `watcher` knows its present state, and keeps that alive while it can change. */
  animationWatch(animation: AnimationHandle, watcher: object): void;
  animationIsEasing(text: string): boolean;
  animationTiming(animation: AnimationHandle): TimingValues;
  animationSetTiming(animation: AnimationHandle, ...timing: unknown[]): void;
  animationClearKeyframes(animation: AnimationHandle): void;
  animationAddKeyframe(animation: AnimationHandle, offset: number): void;
  /** To the last keyframe. False if the property or the value is not supported. */
  animationAddValue(animation: AnimationHandle, property: string, value: string): boolean;
  /** Four items for each computed value: offset, easing, property and value. */
  animationStops(animation: AnimationHandle): any[];
  /** See animation_current_declarations. */
  animationDeclarations(animation: AnimationHandle): string | null;
  /** Each is its watcher, or else a handle. */
  animationsIn(node: DomHandle, isDeep: boolean): any[];
  animationsWithNews(): any[];
  /** Five items for each: type, target, pseudo-element, name and elapsed seconds. */
  animationsTakeEvents(): any[];
  /** Only in a window: a listener of this type has been added. */
  animationsListen?(type: string): void;
  animationsTime(): number;
}
