export interface Release {
  id: string;
  /** The page's script. Its name changes with any code or style that the page can load. */
  entry: string;
  /** Files whose names hold a hash of their content. */
  assets: string[];
  /** Files from `public/`, which a teacher may change on the server. */
  plain: string[];
}
