// What the page is given. C++ has drawn every conclusion in it, and the scripts only show them.

const DATA = JSON.parse(document.getElementById("data").textContent);
const { facts: GAME, conclusions: CONCLUSIONS } = DATA;
