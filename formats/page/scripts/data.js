// What the page is given. C++ has drawn every conclusion in it, and the scripts only show them.

const DATA = JSON.parse(document.getElementById("data").textContent);
const { facts: GAME, conclusions: CONCLUSIONS } = DATA;

// Where rounds with secrets are solved, it can be large enough to show.
const EXACT_ERROR = (DATA.result?.matches ?? []).reduce((most, match) =>
  Math.max(most, (match.rules?.secrets && match.exact_error) || 0), 0);
