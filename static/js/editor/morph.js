// Brings markup up to date in place, so that focus, scrolling and what is being typed all stay.

export function morph(element, markup, spared = () => false) {
  const fresh = element.cloneNode(false);
  fresh.innerHTML = markup;
  children(element, fresh, spared);
}

function children(old, fresh, spared) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((node, index) => {
    const there = olds[index];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (there.nodeType !== Node.ELEMENT_NODE) there.nodeValue = node.nodeValue;
    else update(there, node, spared);
  });
  for (const node of olds.slice(news.length)) node.remove();
}

function update(old, fresh, spared) {
  const { value, checked } = fresh;
  const typing = old.dataset.path === fresh.dataset.path && spared(old);
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !(typing && ["type", "value"].includes(name))) old.setAttribute(name, value);
  }
  if (typing) return;
  children(old, fresh, spared);
  if (old.matches("input, select, textarea") && old.value !== value) old.value = value;
  if (old.type === "checkbox") old.checked = checked;
}
