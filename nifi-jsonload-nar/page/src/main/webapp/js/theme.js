/** Follows the theme of the NiFi around the page. In a window of its own, the page follows the system. */
export function followTheme() {
  if (window.parent === window) {
    return;
  }
  const outer = window.parent.document.body;
  const follow = () => {
    document.documentElement.style.colorScheme = outer.classList.contains("darkMode") ? "dark" : "light";
  };
  const observer = new MutationObserver(follow);
  observer.observe(outer, { attributeFilter: ["class"] });
  window.addEventListener("pagehide", () => observer.disconnect());
  follow();
}
