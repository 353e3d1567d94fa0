/** Makes the Print button open the browser's dialogue. */

const button = document.getElementById("print");
button.addEventListener("click", () => window.print());
button.disabled = false;
