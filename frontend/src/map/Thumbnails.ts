import { pictureUrl } from "../api/pictures";

const KEPT = 1500;
const AT_ONCE = 3;

/** Pictures for a canvas. Only those that a drawing still asks for are fetched, a few at a time. */
export class Thumbnails {
  private readonly images = new Map<number, HTMLImageElement>();
  private wanted: number[] = [];
  private loading = 0;

  constructor(private readonly onLoad: () => void) {}

  get(id: number): HTMLImageElement | undefined {
    const image = this.images.get(id);
    return image?.naturalWidth ? image : undefined;
  }

  want(ids: number[]) {
    this.wanted = ids.filter((id) => !this.images.has(id));
    this.advance();
  }

  private advance() {
    for (const id of this.wanted.splice(0, AT_ONCE - this.loading)) {
      const image = new Image();
      image.onload = () => {
        this.loading--;
        this.advance();
        this.onLoad();
      };
      image.onerror = () => {
        this.loading--;
        setTimeout(() => this.images.delete(id), 5000); // a later drawing asks again
        this.advance();
      };
      image.src = pictureUrl(id, "thumbnail");
      this.loading++;
      this.images.set(id, image);
    }
    for (const oldest of this.images.keys()) {
      if (this.images.size <= KEPT) break;
      this.images.delete(oldest);
    }
  }
}
