/**
 * Signs a child in from a home link: posts the code after its "#", and removes it from the address
 * bar. Browsers never send a URL's fragment, so the code stays out of proxies' logs.
 */

function open() {
  const [code, field] = [location.hash.slice(1), document.getElementById("code")];
  if (!code || !(field instanceof HTMLInputElement)) return;
  history.replaceState(null, "", location.pathname);
  field.value = code;
  field.form?.submit();
}

open();
// A second link, opened in the same tab, loads no new page.
addEventListener("hashchange", open);

export {};
