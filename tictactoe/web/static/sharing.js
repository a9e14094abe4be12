// Handing a link to someone.

import { update } from "./state.js";

// A desktop may have a share sheet too, but there people expect the clipboard.
export const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

// Plain HTTP has neither sheet nor clipboard, and either may be refused: `field` is the last resort.
export async function share(link, field) {
  try {
    if (hasShareSheet()) return await navigator.share({ url: link });
  } catch (failure) {
    if (failure.name === "AbortError") return; // the user closed the sheet
  }
  try {
    await navigator.clipboard.writeText(link);
    update({ message: "Copied" });
  } catch {
    Object.assign(field, { value: link, hidden: false });
    field.focus();
    field.select();
    update({
      message: "This browser will not copy for you. The link is selected: copy it yourself",
    });
  }
}
