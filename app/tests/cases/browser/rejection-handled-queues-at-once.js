// rejectionhandled is queued by the call that adds the handler, before what that task queues next.
const rejected = Promise.reject(new Error("late"));
addEventListener("rejectionhandled", () => console.log("rejectionhandled"));
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  setTimeout(() => {
    rejected.catch(() => console.log("caught"));
    setTimeout(() => console.log("timer"));
  });
});
