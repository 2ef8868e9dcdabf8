// Two real OpenID Connect providers on one loopback port. The one at /plain keeps a person's
// details for its userinfo endpoint. The one at /full puts them in the ID token, as Google and
// Microsoft do. Whoever signs in types their claims, as JSON, in place of a password.
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const { port, key, certificate, client } = JSON.parse(process.argv[2]);
const people = new Map();

function provider(path) {
  return new Provider(`https://127.0.0.1:${port}/${path}`, {
    clients: [client],
    claims: { email: ["email", "email_verified", "hd", "xms_edov", "idp"], profile: ["name"] },
    conformIdTokenClaims: path === "plain",
    pkce: { required: () => true },
    cookies: { keys: ["for the tests"], names: { session: `session-${path}` } },
    // The library's own pages are off, since they fetch a font from the internet.
    features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
    renderError: (context, error) => {
      context.body = error;
    },
    interactions: { url: (_context, { uid }) => `/${path}/interaction/${uid}` },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => people.get(sub) }),
  });
}

async function interact(oidc, request, response) {
  const { params } = await oidc.interactionDetails(request, response);
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    response.end('<form method="post"><input name="claims"><button>Continue</button></form>');
    return;
  }
  const claims = JSON.parse(new URLSearchParams(await text(request)).get("claims"));
  if (!claims) return oidc.interactionFinished(request, response, { error: "access_denied" });
  people.set(claims.sub, claims);
  const grant = new oidc.Grant({ accountId: claims.sub, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
  return oidc.interactionFinished(request, response, result);
}

const providers = { plain: provider("plain"), full: provider("full") };
createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (request, response) => {
  const [, path, part] = request.url.split("/");
  if (!(path in providers)) return response.writeHead(404).end();
  if (part === "interaction") return interact(providers[path], request, response);
  request.originalUrl = request.url;
  request.url = request.url.slice(path.length + 1);
  return providers[path].callback()(request, response);
}).listen(port, "127.0.0.1");
