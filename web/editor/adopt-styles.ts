/**
 * CodeMirror writes its styles into a `<style>` element, which the content security policy forbids. Given a root with no
 * `head`, such as a shadow root, it uses a constructed style sheet instead. This hands it the document in that guise.
 */

import { StyleModule } from "style-mod";

const root = {
  ownerDocument: document,
  get adoptedStyleSheets() {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets) {
    document.adoptedStyleSheets = sheets;
  },
};

const { mount } = StyleModule;
StyleModule.mount = (_document, modules) => mount(root as unknown as ShadowRoot, modules);
