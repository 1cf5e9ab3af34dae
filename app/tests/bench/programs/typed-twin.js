const Stage = { Script: 0, Microtask: 1, Timer: 2 };

class Log {
  stages = [];
  add(stage) {
    if (this.stages.push(stage) === 3) console.log(this.stages);
  }
}

const log = new Log();
setTimeout(() => log.add(Stage.Timer));
queueMicrotask(() => log.add(Stage.Microtask));
log.add(Stage.Script);
