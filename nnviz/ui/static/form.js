// Shows a form that Python rendered, and sends back the values of its inputs, in order.
export default function ({ parentElement, data, setStateValue }) {
  const form = parentElement.querySelector("form");
  const inputs = () => [...form.querySelectorAll("input")];

  // An answer to an earlier edit must not undo a later one.
  if (data.html !== form.shownHtml && !(data.answeredAt < form.sentAt)) {
    const focused = inputs().indexOf(parentElement.activeElement);
    const scrolled = form.querySelector(".scroll")?.scrollLeft;
    form.innerHTML = form.shownHtml = data.html;
    form.querySelector(".scroll")?.scrollTo(scrolled, 0);
    inputs()[focused]?.focus();
  }

  const send = (submitted) => {
    const values = inputs().map((input) => (input.type === "checkbox" ? String(Number(input.checked)) : input.value));
    form.sentAt = Date.now();
    form.unsent = false;
    setStateValue("edit", { values, submitted, sentAt: form.sentAt });
  };
  form.oninput = (event) => (event.target.type === "checkbox" ? send(false) : (form.unsent = true));
  form.onsubmit = (event) => {
    event.preventDefault();
    send(true);
  };
  // Typing is kept when the visitor turns to something else.
  const leave = (event) => form.unsent && !form.contains(event.relatedTarget) && send(false);
  form.addEventListener("focusout", leave);
  return () => form.removeEventListener("focusout", leave);
}
