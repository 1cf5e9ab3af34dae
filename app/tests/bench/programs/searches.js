// Work that should grow no faster than a list does. Prints "NAME MS" for each. The bench declares ROWS.
const list = document.body.appendChild(document.createElement('div'));
list.hidden = true;
const each = (work) => { for (let i = 0; i < ROWS; i++) work(i); };
const all = (selector) => () => { for (let i = 0; i < 10; i++) document.querySelectorAll(selector); };
const jobs = {
  'id': () => each((i) => document.querySelector(`#row${i}`)),
  'inside-id': () => each((i) => list.querySelectorAll(`#row${i} > span`)),
  'class': all('.row'),
  'descendant': all('body .row span'),
  'next-sibling': all('.row + .row'),
  'later-sibling': all('p ~ .row'),
  'nth-child': all(':nth-child(2n)'),
  'nth-of-type': all('.row:nth-of-type(2n), .row:nth-last-of-type(3n)'),
  'has-sibling': all('.row:has(+ p), .row:has(~ p)'),
  'has-ancestor': all('div:has(p) span'),
  'matches': () => [...list.children].forEach((row) => row.matches('.row:nth-child(2n)') && row.firstChild.closest('body')),
  'live-by-tag': () => each((i) => (list.getElementsByTagName('span')[i].className = 'seen')),
  'live-by-class': () => each((i) => list.getElementsByClassName('row')[i].append('!')),
  'listeners': () => Array.from({ length: ROWS }, () => () => {}).map((f) => (list.addEventListener('x', f), f))
    .forEach((f) => list.removeEventListener('x', f)),
};
list.innerHTML = Array.from({ length: ROWS }, (_, i) => `<div id=row${i} class=row><span></span></div>`).join('');
list.querySelectorAll('*');
for (const [name, job] of Object.entries(jobs)) {
  const start = performance.now();
  job();
  console.log(name, performance.now() - start);
}
console.log('end');
