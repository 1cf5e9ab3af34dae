// URL: parsing, resolving and changing an address.
const url = new URL('HTTPS://user:p%40ss@Example.COM:8443/a/./b/../c d?q=1&r=é#top');
console.log(url);
for (const input of ['../x', '//other.example', '?only', '#hash', '', 'https:rest', '\\back', '/%2e%2e/a%2Fb']) {
  console.log(new URL(input, 'https://example.com/a/b/c?d#e').href);
}
for (const input of ['http://example.com:80', ' http:example.com ', 'http://[::1]:8/', 'http://bücher.example/',
  'mailto:a@example.com', 'data:text/plain,a b', 'file:///a/../b', 'blob:https://example.com/1', 'http://a.example/?\'"<>#`']) {
  const { href, origin, host, pathname } = new URL(input);
  console.log(href, origin, host, pathname);
}
for (const input of ['example.com', 'http://', 'http://a b/', 'http://example.com:99999']) {
  try {
    new URL(input);
  } catch (error) {
    console.log(error.name, error.code, error.input, URL.canParse(input));
  }
}
Object.assign(url, { protocol: 'http', username: '', password: '', port: 80, pathname: 'x y', search: 'a=b c', hash: '' });
console.log(`${url}`, JSON.stringify({ url }), url.searchParams.get('a'));
url.host = 'localhost:3000';
url.port = 'nonsense';
url.searchParams.append('next', '/?&');
console.log(url.href);
