// The filter lives in the fragment, as in #text=priority&verdict=failed, so that a view can be linked to.
const form = document.getElementById("filter");
const { text, verdict } = form.elements;

function apply() {
  const words = text.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const item of document.querySelectorAll("[data-text]")) {
    const known = item.dataset.text.toLowerCase();
    const hasVerdict = !verdict.value || item.dataset.verdict.split(" ").includes(verdict.value);
    item.hidden = !(hasVerdict && words.every((word) => known.includes(word)));
  }
  const isEmpty = (group) => !group.querySelector("[data-text]:not([hidden])");
  const isFiltered = words.length > 0 || verdict.value !== "";
  for (const group of document.querySelectorAll("section, .fold, .scroll")) group.hidden = isEmpty(group);
  for (const fold of document.querySelectorAll(".fold")) fold.open = isFiltered;
  const cases = document.querySelectorAll(".case:not([hidden])");
  if (cases.length === 1) cases[0].open = true;
  document.getElementById("nothing").hidden = !(isFiltered && isEmpty(document));
}

function follow() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  text.value = wanted.get("text") ?? "";
  verdict.value = wanted.get("verdict") ?? "";
  apply();
}

form.addEventListener("input", () => {
  apply();
  history.replaceState(null, "", "#" + new URLSearchParams(new FormData(form)));
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", follow);
form.hidden = false;
follow();
