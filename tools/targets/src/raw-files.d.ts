/** The text of a file, which the bundler and the test runner both put in place of the import. */
declare module "*?raw" {
  const text: string;
  export default text;
}
