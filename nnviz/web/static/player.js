// Streamlit calls this whenever the frames change. The player lives on its element, so it keeps its place.
export default function ({ parentElement, data }) {
  const element = parentElement.querySelector(".player");
  element.player ??= new Player(element);
  element.player.load(data);
}

class Player {
  constructor(element) {
    this.element = element;
    this.stage = element.querySelector(".stage");
    this.controls = Object.fromEntries([...element.querySelectorAll("[name]")].map((each) => [each.name, each]));
    const { play, start, back, forward, position } = this.controls;
    play.onclick = () => this.toggle();
    start.onclick = () => this.jump(0);
    back.onclick = () => this.jump(this.index - 1);
    forward.onclick = () => this.jump(this.index + 1);
    position.oninput = () => this.jump(position.valueAsNumber);
    element.onkeydown = (event) => this.press(event);
  }

  get last() {
    return this.data.frames.length - 1;
  }

  load(data) {
    const sameLesson = this.data?.lesson === data.lesson;
    this.data = data;
    this.element.querySelector(".controls").hidden = this.last === 0;
    this.controls.position.max = this.last;
    for (const name of ["start", "back", "forward", "position", "speed"]) this.controls[name].ariaLabel = data.labels[name];
    if (this.last > 0) Object.assign(this.element, { tabIndex: 0, role: "group", ariaLabel: data.labels.player });
    if (sameLesson) this.show(this.index);
    else this.jump(window.nnvizPlace?.lesson === data.lesson ? window.nnvizPlace.index : data.opening);
  }

  press(event) {
    if (this.last === 0 || event.target.matches("select, input, .scroll") || event.altKey) return;
    const target = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.last }[event.key];
    if (target !== undefined) this.jump(target);
    else if (event.key === " " && event.target === this.element) this.toggle();
    else return;
    event.preventDefault();
  }

  toggle() {
    if (this.timer) this.jump(this.index);
    else this.playFrom(this.index === this.last ? 0 : this.index + 1);
  }

  playFrom(index) {
    if (index >= this.last || !this.element.isConnected) return this.jump(index);
    const delay = (1000 * this.data.seconds) / this.controls.speed.value;
    this.timer = setTimeout(() => this.playFrom(this.index + 1), delay);
    this.show(index);
  }

  jump(index) {
    clearTimeout(this.timer);
    this.timer = null;
    this.show(index);
  }

  show(index) {
    const { play, start, back, forward, position } = this.controls;
    this.index = position.value = Math.max(0, Math.min(index, this.last));
    // Kept outside the player too, because a change of language makes Streamlit build the tabs again.
    if (this.data.lesson) window.nnvizPlace = { lesson: this.data.lesson, index: this.index };
    const frame = document.createElement("template");
    frame.innerHTML = this.data.frames[this.index];
    morph(this.stage, frame.content);
    play.textContent = play.ariaLabel = this.data.labels[this.timer ? "pause" : "play"];
    play.classList.toggle("playing", Boolean(this.timer));
    start.ariaDisabled = back.ariaDisabled = this.index === 0;
    forward.ariaDisabled = this.index === this.last;
    this.element.querySelector(".count").textContent = `${this.index} / ${this.last}`;
  }
}

// Edit the nodes in place, so that CSS transitions run and a scrolled table stays where it is.
function morph(shown, wanted) {
  const nodes = [...wanted.childNodes];
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
  nodes.forEach((node, index) => {
    const old = shown.childNodes[index];
    if (!old) shown.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.nodeType !== Node.ELEMENT_NODE) old.nodeValue = node.nodeValue;
    else if (!old.isEqualNode(node)) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      morph(old, node);
    }
  });
}
