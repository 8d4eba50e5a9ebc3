// The github server hard-codes its API host. This sends its requests to the mock, and allows no
// other but to the mock of Todoist.
const api = "https://api.github.com/";
const todoist = process.env.TODOIST_BASE_URL;
const realFetch = globalThis.fetch;

globalThis.fetch = async (url, options) => {
  if (todoist && String(url).startsWith(`${todoist}/`)) {
    return realFetch(url, options);
  }
  if (!String(url).startsWith(api)) {
    throw new Error(`unexpected request to ${url}`);
  }
  return realFetch(`${process.env.GITHUB_MOCK}/${String(url).slice(api.length)}`, options);
};
