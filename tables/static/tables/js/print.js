/** Makes the Print button open the browser's dialogue. */

document.getElementById("print").addEventListener("click", () => window.print());
