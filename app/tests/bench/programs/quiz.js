// In what order do the lines print?
const sleep = (ms, value) => new Promise((resolve) => setTimeout(() => resolve(value), ms));

async function loadUser(id) {
  console.log('loading', id);
  const user = await sleep(10 * id, { id, name: `user ${id}`, roles: ['reader'] });
  if (id === 3) throw new Error(`no user ${id}`);
  return user;
}

async function main() {
  console.log('main starts');
  const first = await loadUser(1);
  console.log('got', first.name);
  try {
    const users = await Promise.all([loadUser(2), loadUser(3)]);
    console.log(users.length, 'users');
  } catch (error) {
    console.log('caught', error.message);
  }
  return first;
}

console.log('script starts');
for (var i = 0; i < 3; i++) {
  setTimeout(() => console.log('var', i), 0);
}

const promise = new Promise((resolve) => {
  console.log('executor');
  resolve(1);
});
promise
  .then((n) => {
    console.log('then', n);
    return Promise.resolve(n + 1);
  })
  .then((n) => {
    throw new Error(`stop at ${n}`);
  })
  .then(() => console.log('skipped'))
  .catch((error) => console.log('catch', error.message))
  .finally(() => console.log('finally'));

queueMicrotask(() => {
  console.log('microtask');
  setTimeout(() => console.log('timer from a microtask'), 0);
});
main().then((user) => console.log('main is done with', user.id));
console.log('script ends');
