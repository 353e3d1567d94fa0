/** Showing how the server reads a field while it is typed. */

const TYPING_PAUSE = 400;

/** Say in `output` how a field was read, or what is wrong with it. */
export function showReading(field, output, text, isError = false) {
  field.parentNode.querySelector(".errorlist")?.remove();
  field.setAttribute("aria-invalid", isError);
  output.textContent = text;
  output.classList.toggle("loss", isError);
}

/** Call `read(false)` at each pause in the typing. The function that is returned calls `read(true)` at once. */
export function readWhileTyping(field, read) {
  let typing;
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(read, TYPING_PAUSE, false);
  });
  return () => {
    clearTimeout(typing);
    read(true);
  };
}
