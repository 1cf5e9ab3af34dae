const [sender, first, second, other, closed] = ["news", "news", "news", "sport", "news"].map((name) => new BroadcastChannel(name));
for (const [name, channel] of Object.entries({ sender, first, second, other, closed })) {
  channel.onmessage = ({ data, origin }) => {
    console.log(name, data.n++, origin === location.origin);
    queueMicrotask(() => console.log("microtask"));
  };
}
sender.postMessage({ n: 1 });
closed.close();
setTimeout(() => console.log("timer"));
try { closed.postMessage(1); } catch (error) { console.log(error.name); }
try { sender.postMessage(() => {}); } catch (error) { console.log(error.name); }
