import js from "@eslint/js";

const WEB = "client/yukon_client/web";

/** Keeps a folder from importing the folders that it must know nothing of. */
const apart = (folder, others) => ({
  files: [`${WEB}/${folder}/**`],
  rules: { "no-restricted-imports": ["error", { patterns: others }] },
});

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows the browser's globals.
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with ui/dom.js.",
        })),
        ...["subtle", "randomUUID"].map((property) => ({
          object: "crypto",
          property,
          message: "It is missing on plain HTTP.",
        })),
      ],
    },
  },
  apart("game", ["**/board/*", "**/net/*", "**/screens/*", "**/ui/*"]),
  apart("net", ["**/board/*", "**/screens/*", "**/ui/*"]),
  apart("board", ["**/net/*", "**/screens/*", "**/game/*", "!**/game/cards.js"]),
  apart("ui", ["**/screens/*"]),
  { files: [`${WEB}/game/**`], rules: { "no-restricted-globals": ["error", "document", "window"] } },
];
