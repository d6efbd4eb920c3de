// The part of the address after "#" names an element, or holds a section's state as a query.
function onAddress(listener) {
  const tell = () => listener(new URLSearchParams(location.hash.slice(1)), document.getElementById(location.hash.slice(1)));
  addEventListener("hashchange", tell);
  addEventListener("DOMContentLoaded", tell);
}

function setAddress(state) {
  history.replaceState(null, "", `#${new URLSearchParams(state)}`);
}

// A link to the current address changes nothing, yet must still lead there.
addEventListener("click", (event) => {
  if (event.target.closest("a")?.hash === location.hash) dispatchEvent(new Event("hashchange"));
});

// Mark the section that is being read.
const reading = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    $(`nav a[href="#${target.id}"]`).setAttribute("aria-current", isIntersecting);
  }
}, { rootMargin: "-20% 0px -79% 0px" });
for (const section of $$("main > section[id]")) reading.observe(section);
