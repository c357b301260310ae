// A form that fills in one of several orders: a correction, or a change by the instructor.

export class OrderForm {
  /** `say` is given the order, and what to do once it is accepted. */
  constructor(form, say) {
    this.form = form;
    form.addEventListener("change", () => this.refresh());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = form.elements;
      const value = (name) => (name === "side" ? fields.type.selectedOptions[0].parentElement.dataset.side : fields[name].value);
      say(`${form.dataset.verb} ${fields.form.value.replace(/\{(\w+)\}/g, (_, name) => value(name))}`, () => (fields.hex.value = ""));
    });
  }

  get shown() {
    return this.form.checkVisibility();
  }

  needs(name) {
    return this.form.elements.form.value.includes(`{${name}}`);
  }

  /** Only the fields that the chosen order needs are shown, and only its own side's types for a unit. */
  refresh() {
    const { unit, type } = this.form.elements;
    for (const field of this.form.querySelectorAll("label > [name]")) field.disabled = !this.needs(field.name);
    const side = !unit.disabled && unit.selectedOptions[0]?.closest("[data-side]")?.dataset.side;
    for (const army of type.children) army.hidden = Boolean(side) && army.dataset.side !== side;
    if (type.selectedOptions[0]?.parentElement.hidden) type.querySelector("optgroup:not([hidden]) option").selected = true;
  }

  takeHex(hex) {
    this.form.elements.hex.value = hex;
  }

  /** By its id, or else the first that is listed in its hex. */
  takeUnit(ids, hex) {
    const options = [...this.form.elements.unit.options];
    const found = options.find(({ value }) => ids.includes(value)) ?? options.find(({ text }) => text.startsWith(`${hex} `));
    if (found) found.selected = true;
    this.refresh();
  }
}
