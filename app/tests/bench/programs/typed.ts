enum Stage { Script, Microtask, Timer }

class Log {
  constructor(private readonly stages: Stage[] = []) {}
  add(stage: Stage): void {
    if (this.stages.push(stage) === 3) console.log(this.stages);
  }
}

const log = new Log();
setTimeout(() => log.add(Stage.Timer));
queueMicrotask(() => log.add(Stage.Microtask));
log.add(Stage.Script);
