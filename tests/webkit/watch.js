/** Tells the tests' proxy of every error on a page. It runs before the page's own scripts. */
{
  /** Sent before the page goes on, so that leaving the page cannot lose it. */
  const report = (text) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/webkit-watch.js", false);
    request.send(`${location.pathname}: ${text}`);
  };
  addEventListener("error", ({ message, filename, lineno }) => {
    report(`${message} (${filename}:${lineno})`);
  });
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
    report(`${violatedDirective} forbids ${blockedURI}`);
  });
  console.error = (...parts) => report(parts.join(" "));
}
