/** Gives a page's headings, in their order, the anchors that GitHub and Docusaurus give them. */
export class Slugs {
  private readonly uses = new Map<string, number>();

  next(heading: string): string {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const count = this.uses.get(slug) ?? 0;
    this.uses.set(slug, count + 1);
    return count ? `${slug}-${count}` : slug;
  }
}
