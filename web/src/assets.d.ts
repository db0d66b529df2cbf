declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.html" {
  const markup: string;
  export default markup;
}

declare module "*.css" {
  const sheet: string;
  export default sheet;
}
