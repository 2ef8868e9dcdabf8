/** Whether to reduce motion, for the device's setting or a child's support (the class `still`). */

const setting = matchMedia("(prefers-reduced-motion: reduce)");

export const reducesMotion = () =>
  setting.matches || document.documentElement.classList.contains("still");
