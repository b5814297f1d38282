/** What the page's modules read as they load. */

Object.assign(globalThis, {
  location: new URL("http://localhost/"),
  matchMedia: () => new EventTarget(),
  document: { documentElement: { style: {} } },
});
